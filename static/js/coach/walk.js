// One screen of "Learn from your mistakes": the match's own menu, or a try played out on the lane.
import "../match/details.js";
import { Lane } from "../lane/lane.js";
import { readUpdate } from "../lane/update.js";
import { drawSketch } from "./sketch.js";

const byId = (id) => document.getElementById(id);
const lane = new Lane(byId("lane"));

function play() {
  for (const update of [byId("lane-before")?.content, byId("lane-update")].filter(Boolean)) lane.show(readUpdate(update.textContent));
  drawSketch(lane, document.querySelector("[data-sketch]"));
}

play();
if (byId("controls")) {
  const [{ applySelection }] = await Promise.all([import("../match/selection.js"), import("../match/keys.js")]);
  applySelection();
} else {
  byId("lane").addEventListener("click", play);
}
