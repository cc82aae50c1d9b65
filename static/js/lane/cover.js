// How cover looks. The server says who has it.
import { mirrored } from "./shapes.js";

const crest = mirrored([[6, 0], [3.5, 3.4], [-0.5, 4.8], [-4.6, 4.8], [-5.8, 0]]);

/** Beside a health bar: a shield with a minion on it, or an empty one that is struck through. */
export function drawCoverBadge(stage, [x, y], side, covered) {
  const { unit, colors } = stage;
  const angle = Math.PI / 2;
  crest(stage, [x, y], { color: covered ? colors.good : colors.muted, angle, zoom: 1.25 });
  crest(stage, [x, y], { color: colors.bg, angle, zoom: 0.95 });
  if (covered) stage.prop("minion", [x, y + 4 * unit], { size: 0.25, color: colors[side] });
  else stage.path([[x - 6 * unit, y + 6 * unit], [x + 6 * unit, y - 6 * unit]], { stroke: colors.warn, width: 1.5 });
}

/** A curved wall in front of a champion, on the side that the shots come from. */
export function drawWall(stage, [x, y], facing, alpha = 1) {
  const edge = (bulge) =>
    [-1, -0.6, -0.2, 0.2, 0.6, 1].map((p) => [x + facing * (10 + bulge * (1 - p * p)) * stage.unit, y - (16 + 19 * p) * stage.unit]);
  stage.path([...edge(8), ...edge(2).reverse()], { fill: stage.colors.good, alpha: alpha * 0.4 });
  stage.path(edge(8), { stroke: stage.colors.good, width: 1.4, alpha });
}

/** On the ground, from a champion to the minion that covers it. */
export function drawTether(stage, from, to) {
  const style = { stroke: stage.colors.good, width: 1.3, alpha: 0.9 };
  stage.path([from, to], { ...style, dash: [2, 2.5] });
  stage.oval(to, 7.5, 3, style);
}
