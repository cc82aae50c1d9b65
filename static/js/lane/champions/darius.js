import { CHEST, all, blow, effect, glow, ring } from "../effects.js";
import { aura, fetters } from "../marks.js";
import { polygon } from "../shapes.js";
import { IMPACT, MOVE, STRIKE, THROW, mix, mixPoint, progress } from "../timing.js";

const BLOOD = "#e5484d";
const STEEL = "#cfd6dd";
const haft = polygon([[-20, -1.3], [10, -1.3], [14, 0], [10, 1.3], [-20, 1.3]]);
const blade = polygon([[1, 2], [-1, 7], [-6, 10], [0, 14], [8, 14], [14, 10], [9, 7], [7, 2], [7, -2], [4, -7], [1, -2]]);

function axe(stage, point, style) {
  haft(stage, point, { ...style, color: BLOOD });
  blade(stage, point, style);
}

const axeAround = ({ actor, area: [cells] }) => [
  effect([MOVE[1], IMPACT[1]], (stage, p) => {
    const angle = 2 * Math.PI * p;
    const [x, y] = actor.stand;
    axe(stage, stage.point([x + 0.8 * cells * Math.cos(angle), y + 0.8 * cells * Math.sin(angle)], 8), { color: STEEL, angle });
  }),
];

const hook = ({ actor, target, attack }) => [
  effect([STRIKE[0], THROW[1]], (stage, p) => {
    const t = mix(STRIKE[0], THROW[1], p);
    const aim = attack?.result === "hit" ? target.cellAt(Math.max(t, STRIKE[1])) : target.start;
    const [from, to] = [actor.cellAt(t), aim].map((cell) => stage.point(cell, CHEST));
    const head = mixPoint(from, to, progress(t, STRIKE));
    stage.path([from, head], { stroke: BLOOD, width: 2.5 });
    axe(stage, head, { color: STEEL, zoom: 0.7, angle: Math.atan2(to[1] - from[1], to[0] - from[0]) });
  }),
];

const guillotine = ({ target, attack }) => [
  effect([STRIKE[0], IMPACT[1]], (stage, p) => {
    const cell = attack?.result === "hit" ? target.stand : target.start;
    const head = stage.point(cell, mix(70, 12, Math.min(1, p * 1.9) ** 2));
    stage.path([stage.point(cell, 75), head], { stroke: BLOOD, width: 6, alpha: 0.5 });
    axe(stage, head, { color: STEEL, zoom: 1.5 });
  }),
];

export default {
  AA_CHAMP: { pose: "strike", effects: blow({ color: BLOOD, size: 0.5 }) },
  Q_CAST: { pose: "slam", effects: all(ring({ color: BLOOD }), axeAround) },
  W_CAST: { effects: glow({ color: BLOOD }) },
  E_CAST: { pose: "cast", effects: hook },
  R_CAST: { pose: "kick", effects: all(guillotine, blow({ color: BLOOD, size: 1.1 })) },
};

export const marks = {
  hemorrhage(stage, at, { stacks = 1 }) {
    for (let drop = 0; drop < stacks; drop += 1) {
      stage.oval(at(5 * drop - 2.5 * (stacks - 1), 36), 1.8, 2.4, { fill: BLOOD, stroke: stage.colors.bg, width: 0.5 });
    }
  },
  noxian_might: aura(BLOOD),
  crippled: fetters(BLOOD),
  apprehended: fetters(BLOOD),
};
