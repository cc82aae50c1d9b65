import { CHEST, aimOf, all, effect, glow, projectile, shot, shots } from "../effects.js";
import { aura, fetters } from "../marks.js";
import { arrow, mirrored } from "../shapes.js";
import { IMPACT, STRIKE, mixPoint } from "../timing.js";

const FROST = "#a8e6ff";
const crystal = mirrored([[16, 0], [5, 7], [7, 2.5], [-8, 2], [-16, 7], [-13, 0]]);
const bird = (beat) => mirrored([[7, 0], [2, 2], [-2, 4 + 6 * beat], [-3, 1.5], [-8, 3], [-6, 0]]);

function fan(deed) {
  const [x, y] = aimOf(deed);
  return [-5, -2.5, 2.5, 5].map((aside) => shot([deed.actor.stand, CHEST], [[x, y + aside], CHEST], { color: FROST, shape: arrow, width: 1 }));
}

const hawk = ({ actor, target }) => [
  effect([0, IMPACT[1]], (stage, p) => {
    const point = stage.point(mixPoint(actor.start, target.end, p), CHEST + 22 * Math.sin(p * 2.4));
    bird(Math.abs(Math.sin(p * 12)))(stage, point, { color: FROST, angle: target.end[0] < actor.start[0] ? Math.PI : 0 });
  }),
  effect([STRIKE[1], 1], (stage, p) => stage.range(target.end, 7 * p, { stroke: FROST, width: 1.5, alpha: 2 - 2 * p })),
];

export default {
  AA_CHAMP: { pose: "strike", effects: shots({ color: FROST, shape: arrow }) },
  Q_CAST: { effects: glow({ color: FROST }) },
  W_CAST: { pose: "cast", effects: all(fan, projectile({ color: FROST, shape: arrow })) },
  E_CAST: { pose: "cast", effects: hawk },
  R_CAST: { pose: "kick", effects: projectile({ color: FROST, shape: crystal, width: 6 }) },
};

export const marks = { frost: fetters(FROST), deep_frost: fetters(FROST), arrow_flurry: aura(FROST) };
