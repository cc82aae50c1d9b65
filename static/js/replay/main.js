import "../match/details.js";
import "../match/tooltips.js";
import { address, first, jumpToMoment, last, schedule, seek, start, step, togglePlaying, watchAs } from "./player.js";

const byId = (id) => document.getElementById(id);
const BUTTONS = {
  earlier: () => step(-1),
  later: () => step(1),
  "earlier-moment": () => jumpToMoment(-1),
  "later-moment": () => jumpToMoment(1),
};
// By position (`code`), so that they work in Hangul input mode too.
const KEYS = {
  Space: ({ repeat }) => repeat || togglePlaying(),
  ArrowLeft: ({ shiftKey }) => (shiftKey ? jumpToMoment : step)(-1),
  ArrowRight: ({ shiftKey }) => (shiftKey ? jumpToMoment : step)(1),
  Home: () => seek(first),
  End: () => seek(last),
};

byId("play").addEventListener("click", togglePlaying);
byId("speed").addEventListener("change", schedule);
byId("scrubber").addEventListener("input", ({ target }) => seek(target.valueAsNumber));
document.addEventListener("replay:seek", ({ detail }) => seek(Number(detail.turn)));

byId("deck").addEventListener("click", (event) => {
  const control = event.target.closest("[data-go], [data-seek], [data-watch]");
  if (!control || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const { go, seek: turn, watch } = control.dataset;
  if (go) BUTTONS[go]();
  else if (watch) watchAs(watch);
  else seek(Number(turn));
  // After a click, Space should play rather than press this again.
  if (event.detail) control.blur();
});

byId("replay").addEventListener("click", ({ target, clientX }) => {
  const row = target.closest("#log [data-row]");
  if (row) seek(Number(row.dataset.row));
  const box = target.closest("#graphs .line-graph")?.getBoundingClientRect();
  if (box) seek(first + ((last - first) * (clientX - box.left)) / box.width);
});

document.addEventListener("keydown", (event) => {
  const { code, target } = event;
  if (!KEYS[code] || event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey) return;
  if (target.closest("dialog, select, textarea, input:not(#scrubber, #skip-quiet)")) return;
  if (code === "Space" && target.closest("button, summary, #skip-quiet")) return;
  event.preventDefault();
  KEYS[code](event);
});

// The language switch was given the address at which the page loaded.
document.addEventListener("replay:show", () => {
  for (const input of document.querySelectorAll('.language-switch [name="next"]')) input.value = address();
});

addEventListener("DOMContentLoaded", start);
