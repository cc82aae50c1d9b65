import "../share.js";
import "./keys.js";
import { Lane } from "../lane/lane.js";
import { readUpdate } from "../lane/update.js";
import { keepConnected } from "../socket.js";
import { signalTurn } from "./attention.js";
import { rememberFocus, restoreFocus } from "./focus.js";
import { applyShelf } from "./shelves.js";
import { applyToggle, clearToggle } from "./toggles.js";
import { dropStaleTooltip } from "./tooltips.js";

const byId = (id) => document.getElementById(id);
const match = byId("match");
const lane = new Lane(byId("lane"));
let drawn = null;

function refresh() {
  const turn = byId("board").elements.turn.value;
  if (match.dataset.turn !== turn) clearToggle();
  match.dataset.turn = turn;
  match.classList.toggle("over", byId("turn").hasAttribute("data-over"));
  byId("groups").inert = byId("turn").hasAttribute("data-farming");
  applyToggle(byId("turn").dataset.chosen);
  applyShelf();
  dropStaleTooltip();
  signalTurn(turn, byId("turn").dataset.toMove);

  const update = byId("lane-update").textContent;
  if (update !== drawn) lane.show(readUpdate((drawn = update)));
}

if (matchMedia("(min-width: 60rem)").matches) byId("log").open = true;
byId("log").firstElementChild.addEventListener("click", () =>
  requestAnimationFrame(() => byId("log").scrollIntoView({ block: "nearest" })),
);
// A choice that is waiting for the opponent's is not sent again.
byId("controls").addEventListener("click", (event) => {
  if (event.target.closest("[aria-current]")) event.preventDefault();
});
refresh();
// Until htmx has started, a click would submit the form as a page load.
addEventListener("DOMContentLoaded", () => (match.inert = false));

if (match.hasAttribute("ws-connect")) {
  keepConnected(match);
  match.addEventListener("htmx:wsBeforeMessage", rememberFocus);
  match.addEventListener("htmx:wsAfterMessage", () => {
    refresh();
    restoreFocus();
  });
}
