// Which turn is shown, from whose side, and whether it moves on by itself.
import { showPosition, showReel } from "./display.js";
import { loadReel } from "./reel.js";

const TURN_MS = 1600;
const RETRY_MS = 3000;
// Safari refuses more than a hundred changes of address in thirty seconds.
const ADDRESS_MS = 350;

const byId = (id) => document.getElementById(id);
const root = byId("replay");
const scrubber = byId("scrubber");
export const first = Number(scrubber.min);
export const last = Number(scrubber.max);

let turn = Number(root.dataset.turn);
let perspective = root.dataset.as;
let reel = null;
let playing = false;
let nextTurnTimer;
let retryTimer;
let addressTimer;
let announced;

export function start() {
  showPosition(turn, {});
  watchAs(perspective);
  announce();
}

export async function watchAs(wanted) {
  clearTimeout(retryTimer);
  perspective = wanted;
  root.ariaBusy = "true";
  const loaded = await loadReel(root.dataset.reel, queryFor(wanted)).catch(() => null);
  if (wanted !== perspective) return;
  byId("reel-failed").hidden = Boolean(loaded);
  if (!loaded) {
    clearTimeout(retryTimer);
    retryTimer = setTimeout(watchAs, RETRY_MS, wanted);
    return;
  }
  root.ariaBusy = null;
  showReel((reel = loaded));
  show();
  schedule();
  document.dispatchEvent(new Event("replay:reel"));
}

export function seek(wanted) {
  if (!Number.isFinite(wanted)) return;
  playing = false;
  schedule();
  goTo(wanted);
}

/** Shows this turn again, with `parts` in place of the reel's. It plays from the turn before if `animated`. */
export function showInstead(parts, animated) {
  if (!reel) return;
  if (animated && turn > first) showPosition(turn - 1, reel.positions[turn - 1 - first]);
  showPosition(turn, { ...reel.positions[turn - first], ...parts }, { animated });
}

export function step(direction) {
  seek(neighbour(direction));
}

export function jumpToMoment(direction) {
  // In a review, the coach's marks take the place of the big moments.
  const marks = [...byId("deck").querySelectorAll("[data-seek]")].filter((mark) => mark.getClientRects().length);
  const moments = marks.map((mark) => Number(mark.dataset.seek));
  seek(direction > 0 ? (moments.find((each) => each > turn) ?? last) : (moments.findLast((each) => each < turn) ?? first));
}

export function togglePlaying() {
  if (playing) return setPlaying(false);
  playing = true;
  goTo(turn === last ? first : neighbour(1));
  schedule();
}

/** Also for a change of speed, which should not wait for the slower turn to end. */
export function schedule() {
  clearTimeout(nextTurnTimer);
  root.toggleAttribute("data-playing", playing);
  // A screen reader cannot keep up with playback.
  root.querySelector(".story").ariaLive = playing ? "off" : "polite";
  if (!playing || !reel) return;
  nextTurnTimer = setTimeout(() => {
    goTo(neighbour(1));
    schedule();
  }, TURN_MS / byId("speed").value);
}

function setPlaying(wanted) {
  playing = wanted;
  schedule();
  announce();
}

function neighbour(direction) {
  let next = turn + direction;
  while (byId("skip-quiet").checked && reel?.quiet.has(next)) next += direction;
  return next;
}

function goTo(wanted) {
  const before = turn;
  scrubber.value = turn = Math.max(first, Math.min(Math.round(wanted), last));
  if (turn === last) playing = false;
  if (reel && turn !== before) show(turn === before + 1 || (playing && turn > before));
  else announce();
}

function show(animated = false) {
  showPosition(turn, reel.positions[turn - first], { animated });
  if (!root.ariaBusy) root.dataset.as = perspective;
  Object.assign(root.dataset, { turn, side: reel.side });
  for (const link of root.querySelectorAll("[data-watch]")) {
    link.ariaCurrent = link.dataset.watch === root.dataset.as ? "true" : null;
    link.search = `?turn=${turn}&${queryFor(link.dataset.watch)}`;
  }
  announce();
}

function announce() {
  const { turn: shownTurn, side, as } = root.dataset;
  const state = [shownTurn, as, playing].join();
  if (state === announced) return;
  if (announced) addressTimer ??= setTimeout(updateAddress, ADDRESS_MS);
  announced = state;
  document.dispatchEvent(new CustomEvent("replay:show", { detail: { turn: Number(shownTurn), side, playing } }));
}

/** With `all`, a player's own side stays on the left; anybody else keeps the side that is there. */
function queryFor(as) {
  const left = root.dataset.seat || root.dataset.side;
  return as === "all" && left === "red" ? "as=all&left=red" : `as=${as}`;
}

/** The address bar may be a moment behind this. */
export function address() {
  const { turn: shownTurn, as, view } = root.dataset;
  return `${location.pathname}?turn=${shownTurn}&${queryFor(as)}${view ? `&view=${view}` : ""}`;
}

export function updateAddress() {
  clearTimeout(addressTimer);
  addressTimer = null;
  history.replaceState(history.state, "", address());
}
