import { blow, glow, projectile, ring, streak } from "../effects.js";

const SONIC = "#74d0f7";
const IRON = "#5fd6a8";
const sonicWave = { pose: "cast", effects: projectile({ color: SONIC, art: "bolt" }) };

export default {
  Q1_CAST: sonicWave,
  Q1_BUSH: sonicWave,
  Q2_CAST: { pose: "dash", travel: "dash", effects: streak({ color: SONIC }) },
  W1_SELF: { pose: "guard" },
  W1_MINION: { pose: "dash", travel: "dash", effects: streak({ color: IRON }) },
  W2_CAST: { effects: glow({ color: IRON }) },
  E1_CAST: { pose: "slam", effects: ring({ color: "#ffd98a", cells: 9 }) },
  E2_CAST: { pose: "slam", effects: ring({ color: "#b08cf0", cells: 9 }) },
  R_CAST: { pose: "kick", effects: blow({ color: "#ff8a3d", size: 1.1 }) },
};
