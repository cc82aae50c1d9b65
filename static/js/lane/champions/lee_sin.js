import { blow, glow, projectile, ring, streak } from "../effects.js";
import { fetters } from "../marks.js";

const SONIC = "#74d0f7";
const IRON = "#5fd6a8";

export default {
  Q1_CAST: { pose: "cast", effects: projectile({ color: SONIC, art: "bolt" }) },
  Q2_CAST: { pose: "dash", travel: "dash", effects: streak({ color: SONIC }) },
  W1_SELF: { pose: "guard" },
  W1_MINION: { pose: "dash", travel: "dash", effects: streak({ color: IRON }) },
  W2_CAST: { effects: glow({ color: IRON }) },
  E1_CAST: { pose: "slam", effects: ring({ color: "#ffd98a" }) },
  E2_CAST: { pose: "slam", effects: ring({ color: "#b08cf0" }) },
  R_CAST: { pose: "kick", effects: blow({ color: "#ff8a3d", size: 1.1 }) },
};

export const marks = {
  cripple: fetters("#b08cf0"),
  sonic_mark: (stage, at) => stage.path([at(0, 29), at(8, 21), at(0, 13), at(-8, 21), at(0, 29)], { stroke: "#bff3ff", width: 1.6 }),
};
