import "../share.js";
import "./details.js";
import "./keys.js";
import "./swap.js";
import { Lane } from "../lane/lane.js";
import { readUpdate } from "../lane/update.js";
import { settle } from "../once.js";
import { keepConnected } from "../socket.js";
import { signalTurn } from "./attention.js";
import { applyCalls } from "./calls.js";
import { rememberFocus, restoreFocus } from "./focus.js";
import { applyPreview } from "./preview.js";
import { orderReviewAhead } from "./review_ahead.js";
import { applySelection, startAfresh } from "./selection.js";
import { applyShelf } from "./shelves.js";
import { dropStaleTooltip } from "./tooltips.js";

const TURN_WAIT_MS = 80;
const byId = (id) => document.getElementById(id);
const match = byId("match");
const lane = new Lane(byId("lane"));
let drawn = null;
let told = null;

function fitStory() {
  const story = match.querySelector(".story");
  const reveal = byId("reveal");
  story.classList.remove("long", "longer");
  for (const step of ["long", "longer"]) {
    if (reveal.scrollHeight > reveal.clientHeight) story.classList.add(step);
  }
}

function refresh() {
  const turn = byId("board").elements.turn.value;
  const { over, farming } = byId("turn").dataset;
  const isNew = match.dataset.turn !== turn || match.classList.contains("over") !== (over !== undefined);
  match.dataset.turn = turn;
  match.classList.toggle("over", over !== undefined);
  byId("groups").inert = farming !== undefined;
  if (isNew) startAfresh();
  // While the turns play themselves, the button that stops them has to work.
  if (isNew && farming === undefined) settle(byId("controls"));
  applySelection();
  applyCalls(isNew);
  applyShelf();
  dropStaleTooltip();
  signalTurn(turn, byId("turn").dataset.toMove);
  if (over !== undefined) orderReviewAhead();

  const update = byId("lane-update").textContent;
  if (update !== drawn) lane.show(readUpdate((drawn = update)));
  if (told !== (told = byId("reveal"))) requestAnimationFrame(fitStory);
  applyPreview(lane);
}

// The log is beside the game where there is room, and otherwise opens over it.
const roomy = matchMedia("(min-width: 70rem) and (min-height: 34rem)");
const placeLog = () => (byId("log").open = roomy.matches);
roomy.addEventListener("change", placeLog);
placeLog();
addEventListener("resize", fitStory);
match.addEventListener("selection", () => applyPreview(lane));
byId("confirm").addEventListener("click", () => lane.expectAnswer(TURN_WAIT_MS));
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
