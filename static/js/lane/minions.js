import { TOWERS } from "./stage.js";
import { DRAIN, IMPACT, MOVE, clamp, mix, mixPoint, progress } from "./timing.js";

const RANK_GAP = 1.8;
const ROW_STRETCH = 1.6;
const RANK_CURVE = 0.3;

// Minions have no ids. They die from the start of the list, and survivors keep their row and never heal.
function countDead(before, after) {
  const survives = (old, now) => now && now.cell[1] === old.cell[1] && now.hp <= old.hp;
  let dead = 0;
  while (!before.slice(dead).every((old, index) => survives(old, after[index]))) dead += 1;
  return dead;
}

// On their true cells minions would cover each other: fan them out, and queue the rest toward their tower.
function spreadOut(minions, side) {
  const back = side === "me" ? -1 : 1;
  const placed = [];
  for (const minion of minions) {
    const [x, y] = minion.at;
    const curve = Math.abs(y - 12) * RANK_CURVE * (minion.kind === "melee" ? back : -back);
    const at = [x + curve, clamp(12 + (y - 12) * ROW_STRETCH, 6.5, 18)];
    const covers = (other) => Math.abs(other.at[0] - at[0]) < 1.2 && Math.abs(other.at[1] - at[1]) < 1.5;
    while (placed.some(covers)) at[0] += back * RANK_GAP;
    placed.push({ ...minion, at, cell: minion.at });
  }
  return placed;
}

/** Pairs one side's minions across a turn, as {from, to}. `to` is missing for those that died. */
export function trackMinions(side, before = [], after = []) {
  const placed = [before, after].map((minions) => spreadOut(minions, side));
  return [...new Set([...before, ...after].map(({ kind }) => kind))].flatMap((kind) => {
    const [old, now] = placed.map((minions) => minions.filter((minion) => minion.kind === kind));
    const dead = countDead(old, now);
    return [
      ...old.slice(0, dead).map((from) => ({ side, from })),
      ...now.map((to, index) => ({ side, to, from: old[dead + index] ?? { ...to, at: [TOWERS[side][0], to.at[1]] } })),
    ];
  });
}

export function minionAt({ side, from, to }, t) {
  const end = to ?? { ...from, hp: 0 };
  return {
    side,
    kind: from.kind,
    cell: end.cell,
    at: mixPoint(from.at, end.at, progress(t, [MOVE[0], IMPACT[0]])),
    health: mix(from.hp, end.hp, progress(t, to ? DRAIN : IMPACT)) / from.max_hp,
    low: t < IMPACT[1] ? from.low : end.low,
    alpha: to ? 1 : 1 - progress(t, IMPACT),
  };
}
