// The debug overlay. While it is closed it asks the server nothing.
import { request } from "../request.js";
import { LaneGrid } from "./grid.js";
import { watchFrames, watchSocket } from "./times.js";

const REMEMBERED = "debug-overlay";
const byId = (id) => document.getElementById(id);
const overlay = byId("debug");
const panel = byId("debug-panel");
const replay = byId("replay");
const grid = new LaneGrid(byId("lane"), (cell) => (byId("debug-cell").textContent = cell.join(", ")));
const isOpen = () => !overlay.hidden;
const rangesOff = new Set(["move", "tower", "flash", "ignite", "exhaust"]);
let inspected;
let isLoading = false;
let isStale = false;

function setOpen(open) {
  overlay.hidden = grid.canvas.hidden = !open;
  byId("lane").toggleAttribute("data-whole", open);
  sessionStorage.setItem(REMEMBERED, open);
  load();
}

/** One request at a time, and another if the position moved on meanwhile. */
async function load() {
  isStale = true;
  if (isLoading) return;
  isLoading = true;
  while (isStale && isOpen()) {
    isStale = false;
    const query = replay ? `?turn=${replay.dataset.turn}&as=${replay.dataset.as}` : "";
    const html = await request(overlay.dataset.source + query)
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "");
    byId("debug-failed").hidden = html !== "";
    panel.innerHTML = html;
    show();
  }
  isLoading = false;
}

function show() {
  const sides = [...panel.querySelectorAll("[data-side]")];
  const shown = sides.find((each) => each.dataset.side === inspected) ?? sides[0];
  for (const side of sides) side.hidden = side !== shown;
  const ranges = [...(shown?.querySelectorAll("[data-range]") ?? [])];
  for (const range of ranges) range.ariaPressed = !rangesOff.has(range.dataset.range);
  const placeOf = ({ dataset }) => [Number(dataset.x), Number(dataset.y)];
  grid.show({
    mirrored: shown?.dataset.onLeft === "red",
    champions: sides.map(placeOf),
    ranges: ranges
      .filter((range) => range.ariaPressed === "true")
      .map((range) => ({ at: placeOf(range), cells: Number(range.dataset.cells), color: getComputedStyle(range).color })),
  });
}

document.addEventListener("click", ({ target }) => target.closest("[data-debug]") && setOpen(!isOpen()));
document.addEventListener("keydown", (event) => {
  if (event.code !== "Backquote" || event.ctrlKey || event.altKey || event.metaKey || event.repeat) return;
  setOpen(!isOpen());
});
panel.addEventListener("click", ({ target }) => {
  const { inspect, range } = target.closest("button")?.dataset ?? {};
  if (range && !rangesOff.delete(range)) rangesOff.add(range);
  inspected = inspect ?? inspected;
  show();
  if (inspect) panel.querySelector(`[data-side="${inspect}"] [data-inspect="${inspect}"]`).focus();
});
document.addEventListener("replay:show", load);

watchFrames(byId("lane"));
if (byId("debug-trip")) watchSocket(byId("match"), isOpen, load);
setOpen(sessionStorage.getItem(REMEMBERED) === "true");
