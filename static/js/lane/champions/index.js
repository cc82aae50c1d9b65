import { SPARK, blink, blow, projectile, ring } from "../effects.js";
import lee_sin from "./lee_sin.js";

const CHAMPIONS = { lee_sin };

const SHARED = {
  CS_PUSH: { pose: "farm" },
  AA_TOWER: { pose: "strike" },
  MV_DODGE: { pose: "dodge" },
  FLASH: { travel: "blink", pose: "dodge", effects: blink({ color: "#ffe873" }) },
  IGNITE: { pose: "cast", effects: projectile({ color: "#f0602e" }) },
  BARRIER: { pose: "guard" },
};

const BY_DELIVERY = {
  skillshot: { pose: "cast", effects: projectile({ color: SPARK }) },
  area: { pose: "slam", effects: ring({ color: SPARK, cells: 8 }) },
  targeted: { pose: "strike", effects: blow({ size: 0.45 }) },
};

/** How a stance or an action looks: {pose, travel, effects}, each optional. */
export const lookOf = (champion, id, delivery) => CHAMPIONS[champion]?.[id] ?? SHARED[id] ?? BY_DELIVERY[delivery] ?? {};
