import { LANE_LENGTH } from "./stage.js";

// The server sends both players the same map, leaves out default values, and sends each minion as a row.
const USUAL = { shield: 0, hidden: false, away: 0, channel: 0, ranged: false };

const placeFor = (left, at) => (left === "red" && at ? [LANE_LENGTH - at[0], at[1]] : at);

/** From the text of `#lane-update`, what `Lane.show` takes: the viewer's side is `me`, on the left. */
export function readUpdate(text) {
  const [left, { blue, red, events, ...update }] = JSON.parse(text);
  const turned = (thing) => ({ ...thing, at: placeFor(left, thing.at) });
  const expand = ({ chose, buffs, minions, ...side }) => ({
    ...USUAL,
    ...turned(side),
    cover: placeFor(left, side.cover),
    buffs: buffs.map(turned),
    minions: minions.map(([kind, at, hp, max_hp, low]) => turned({ kind, at, hp, max_hp, low })),
  });
  const [me, foe] = left === "red" ? [red, blue] : [blue, red];
  return {
    ...update,
    me: expand(me),
    foe: expand(foe),
    chose: { me: me.chose, foe: foe.chose },
    events: events.map((event) => ({ ...turned(event), by: event.by === left ? "me" : "foe" })),
  };
}
