import { CHEST, all, blow, burst, effect, glow, ring } from "../effects.js";
import { aura, haste } from "../marks.js";
import { mirrored } from "../shapes.js";
import { IMPACT, MOVE, STRIKE, mix } from "../timing.js";

const GOLD = "#ffe08a";
const sword = mirrored([[0, 0], [-8, 4], [-36, 4], [-36, 11], [-40, 11], [-40, 2], [-50, 2]]);

const spin = ({ actor }) => [
  effect([MOVE[1] / 2, IMPACT[1] + 0.1], (stage, p) => {
    const [x, y] = stage.point(actor.cellAt(mix(MOVE[1] / 2, IMPACT[1], p)), CHEST - 4);
    for (const start of [0, Math.PI]) {
      const angles = Array.from({ length: 9 }, (_, step) => start + p * 18 + step * 0.25);
      const arc = angles.map((angle) => [x + 27 * stage.unit * Math.cos(angle), y + 8 * stage.unit * Math.sin(angle)]);
      stage.path(arc, { stroke: GOLD, width: 3, alpha: 4 - 4 * p });
    }
  }),
];

const swordFromTheSky = ({ target, attack }) => [
  effect([STRIKE[0], 0.9], (stage, p) => {
    const height = 70 * (1 - Math.min(1, p * 2.8) ** 2);
    const cell = attack?.result === "hit" ? target.stand : target.start;
    sword(stage, stage.point(cell, height), { color: GOLD, angle: Math.PI / 2, alpha: 4 - 4 * p });
  }),
  ...(attack?.result === "hit" ? [burst(target.stand, { color: GOLD, size: 1.1, lift: 6 })] : []),
];

export default {
  AA_CHAMP: { pose: "strike", effects: blow({ color: GOLD, size: 0.5 }) },
  Q_CAST: { effects: glow({ color: GOLD }) },
  W_CAST: { pose: "guard", effects: glow({ color: "#dfe7ee" }) },
  E_CAST: { pose: "slam", effects: all(ring({ color: GOLD }), spin) },
  R_CAST: { pose: "kick", effects: swordFromTheSky },
};

export const marks = { decisive_run: haste(GOLD), decisive_strike: aura(GOLD), courage: aura("#dfe7ee") };
