import { CHEST, aimOf, all, blow, effect, projectile, shot, shots, streak } from "../effects.js";
import { haste } from "../marks.js";
import { heart, orb } from "../shapes.js";
import { IMPACT, STRIKE, mix, mixPoint } from "../timing.js";

const SPIRIT = "#7cc8ff";
const PINK = "#ff7eb6";
const bigOrb = (stage, point, style) => orb(stage, point, { ...style, zoom: 1.4 });
const wisp = (stage, point, style) => orb(stage, point, { ...style, zoom: 0.7 });

function outAndBack(deed) {
  const [home, far] = [deed.actor.stand, aimOf(deed, 1.2)].map((cell) => [cell, CHEST]);
  return [
    shot(home, far, { color: SPIRIT, shape: bigOrb, beat: [STRIKE[0], 0.52] }),
    shot(far, home, { color: "text", shape: bigOrb, beat: [0.52, 0.85] }),
  ];
}

const foxFires = (deed) =>
  [0, 1, 2].map((flame) =>
    effect([0, IMPACT[0] + flame * 0.05], (stage, p) => {
      const angle = p * 7 + flame * 2.1;
      const [x, y] = stage.point(deed.actor.cellAt(mix(0, IMPACT[0], p)), CHEST);
      const circling = [x + 17 * stage.unit * Math.cos(angle), y + 9 * stage.unit * Math.sin(angle)];
      wisp(stage, mixPoint(circling, stage.point(aimOf(deed), CHEST), Math.max(0, 2.5 * p - 1.5)), { color: SPIRIT });
    }),
  );

const rush = { pose: "dash", travel: "dash", effects: streak({ color: PINK }) };
const rushAtHim = { ...rush, effects: all(rush.effects, projectile({ color: SPIRIT, shape: wisp, late: true })) };

export default {
  AA_CHAMP: { pose: "strike", effects: shots({ color: SPIRIT, shape: wisp }) },
  Q_CAST: { pose: "cast", effects: all(outAndBack, blow({ color: SPIRIT })) },
  W_CAST: { pose: "cast", effects: all(foxFires, blow({ color: SPIRIT })) },
  E_CAST: { pose: "cast", effects: projectile({ color: PINK, shape: heart }) },
  R1_CAST: rushAtHim,
  R2_CAST: rushAtHim,
  R1_AWAY: rush,
  R2_AWAY: rush,
};

export const marks = { fox_fire: haste(SPIRIT) };
