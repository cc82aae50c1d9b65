// The server leaves out what is as usual, and sends each minion as a row.
const USUAL = { shield: 0, hidden: false, away: 0, channel: 0, ranged: false };

function expand(side) {
  const minions = side.minions.map(([kind, at, hp, max_hp, low]) => ({ kind, at, hp, max_hp, low: Boolean(low) }));
  return { ...USUAL, ...side, minions };
}

/** From the text of `#lane-update`, what `Lane.show` takes. */
export function readUpdate(text) {
  const update = JSON.parse(text);
  return { ...update, me: expand(update.me), foe: expand(update.foe) };
}
