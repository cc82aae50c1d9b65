// The coach's words on the turn that the replay shows, and which of its two turns the lane plays.
import { lane } from "../replay/display.js";
import { showInstead, updateAddress } from "../replay/player.js";
import { load } from "./loading.js";
import { drawSketch } from "./sketch.js";

const SETTLE_MS = 80;
const byId = (id) => document.getElementById(id);
const root = byId("replay");
const card = byId("coach-turn");
let wanted = { turn: root.dataset.turn, view: new URLSearchParams(location.search).get("view"), animated: true };
let pending;

const isCurrent = () => {
  const { forTurn, forSide, forAs } = card.firstElementChild?.dataset ?? {};
  return forTurn === root.dataset.turn && forSide === root.dataset.side && forAs === root.dataset.as;
};

/** What to do once the card of `turn` is there: play `view` on the lane, and perhaps move the focus. */
export function expect(turn, view, focus) {
  wanted = { turn: String(turn), view, focus, animated: true };
}

export function followReplay() {
  clearTimeout(pending);
  delete root.dataset.view;
  card.ariaLive = root.hasAttribute("data-playing") ? "off" : "polite";
  card.ariaBusy = isCurrent() ? null : "true";
  if (isCurrent()) return arrive();
  const { turn, as, side } = root.dataset;
  const url = `${byId("coach-form").action}${turn}/?as=${as}&left=${side}`;
  pending = setTimeout(loadCard, wanted?.turn === turn ? 0 : SETTLE_MS, url);
}

async function loadCard(url) {
  const open = [...byId("coach-details").querySelectorAll("[open], :checked")].map(({ id }) => id);
  if (!(await load("card", url))) return;
  for (const id of open) byId(id)?.setAttribute(byId(id).matches("input") ? "checked" : "open", "");
  followReplay();
}

function arrive() {
  // Until the reel is there, the lane cannot play a turn from the one before.
  if (root.ariaBusy) return;
  const { view, focus, animated } = wanted?.turn === root.dataset.turn ? wanted : {};
  wanted = null;
  showView(view, animated);
  if (focus) (card.querySelector(focus) ?? card).focus({ preventScroll: true });
}

function showView(view, animated) {
  const buttons = [...card.querySelectorAll("[data-view]")];
  const shown = buttons.find((each) => each.dataset.view === view) ?? buttons[0];
  for (const button of buttons) button.ariaPressed = button === shown;
  const parts = shown?.dataset.parts;
  if (parts) root.dataset.view = view;
  else delete root.dataset.view;
  if (animated) showInstead(parts ? JSON.parse(parts) : {}, true);
  drawSketch(lane, shown);
}

card.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-view]");
  if (!button || !isCurrent()) return;
  showView(button.dataset.view, true);
  updateAddress();
});
