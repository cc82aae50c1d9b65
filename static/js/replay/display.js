// Puts a position on the page: the server's fragments, the canvas, the graphs' cursors and the log.
import { Lane } from "../lane/lane.js";
import { readUpdate } from "../lane/update.js";

const byId = (id) => document.getElementById(id);
export const lane = new Lane(byId("lane"));
const shown = {};

function swap(parts) {
  for (const [name, html] of Object.entries(parts)) {
    if (shown[name] === html) continue;
    shown[name] = html;
    const template = document.createElement("template");
    template.innerHTML = html;
    const element = template.content.firstElementChild;
    byId(element.id).replaceWith(element);
  }
}

export function showReel({ overview, log, names }) {
  swap(overview);
  byId("log-rows").innerHTML = log;
  document.querySelectorAll(".status .side").forEach((side, index) => (side.ariaLabel = names[index]));
}

export function showPosition(turn, parts, { animated = false } = {}) {
  swap(parts);
  const update = readUpdate(byId("lane-update").textContent);
  lane.preview(null);
  lane.show(update);
  // The same turn again is drawn without its animation, which suits only a step forward.
  if (!animated) lane.show(update);
  for (const cursor of byId("graphs").querySelectorAll(".cursor")) {
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, turn);
  }
  markRow(turn);
}

function markRow(turn) {
  const scroller = byId("log-scroll");
  scroller.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = scroller.querySelector(`[data-row="${turn}"]`);
  if (!row) return scroller.scrollTo(0, 0);
  row.ariaCurrent = "true";
  row.closest(".log-fold details")?.setAttribute("open", "");
  // Not scrollIntoView, which would move the page too.
  const [box, view] = [row, scroller].map((each) => each.getBoundingClientRect());
  if (box.top < view.top || box.bottom > view.bottom) scroller.scrollTop += box.top - view.top - view.height / 3;
}
