import { CHEST, aimOf, all, blink, blow, burst, effect, ring, shot, streak } from "../effects.js";
import { fetters } from "../marks.js";
import { polygon } from "../shapes.js";
import { AFTERMATH, MOVE, STRIKE } from "../timing.js";

const CRIMSON = "#ff4d5e";
const SHADE = "#9a7be0";
const star = polygon([[7, 0], [1.6, 1.6], [0, 7], [-1.6, 1.6], [-7, 0], [-1.6, -1.6], [0, -7], [1.6, -1.6]]);
const shuriken = (stage, point, { p }) => star(stage, point, { color: "#dfe7ee", angle: p * 14 });

const shurikens = (deed) =>
  [[deed.actor.stand, CRIMSON], [deed.actor.shadow, SHADE]]
    .filter(([from]) => from)
    .map(([from, color]) => shot([from, CHEST], [aimOf(deed, 1.15, from), CHEST], { color, shape: shuriken, beat: [STRIKE[0], 0.5] }));

const slashOfShadow = (deed) => (deed.actor.shadow ? ring({ color: SHADE, centre: deed.actor.shadow })({ ...deed, attack: null }) : []);

function throwShadow({ actor }) {
  const to = actor.after.buffs.find(({ at }) => at)?.at;
  return to ? [shot([actor.start, 14], [to, 14], { color: SHADE, width: 5, beat: [MOVE[0], STRIKE[1]] }), burst(to, { color: SHADE })] : [];
}

function cross(stage, [x, y], size, alpha) {
  const reach = size * stage.unit;
  for (const slant of [-reach, reach]) stage.path([[x - reach, y - slant], [x + reach, y + slant]], { stroke: CRIMSON, width: size / 4, alpha });
}

const markBursts = ({ target }) => [
  effect([0.6, AFTERMATH[1]], (stage, p) => cross(stage, stage.point(target.end, CHEST), 10 + 16 * p, 2 - 2 * p)),
  burst(target.end, { color: CRIMSON, size: 1.1, beat: [0.6, 0.85] }),
];

const swap = { pose: "dodge", travel: "blink", effects: blink({ color: SHADE }) };

export default {
  AA_CHAMP: { pose: "strike", effects: blow({ color: CRIMSON, size: 0.45 }) },
  Q_CAST: { pose: "cast", effects: all(shurikens, blow({ color: CRIMSON })) },
  W1_CAST: { pose: "cast", effects: throwShadow },
  W2_SWAP: swap,
  E_CAST: { pose: "slam", effects: all(ring({ color: CRIMSON }), slashOfShadow) },
  R1_CAST: { pose: "dash", travel: "dash", effects: streak({ color: SHADE }) },
  R2_SWAP: swap,
  R: { effects: markBursts },
};

export const marks = { death_mark: (stage, at) => cross(stage, at(0, 20), 8, 0.95), shadow_slash: fetters(SHADE) };
