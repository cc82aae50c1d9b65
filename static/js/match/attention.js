// What a match sounds like, and how a player who is looking elsewhere learns that it is their turn.
import { isElsewhere, play } from "../sound/player.js";

const BETWEEN_SOUNDS_MS = 130;
const FIRST_PAINT_MS = 150;
const title = document.title;
let signalled = null;

function soundsOf({ me, foe, events }) {
  if (me.hp <= 0 || foe.hp <= 0) return ["kill"];
  const attacks = events.filter(({ type }) => type === "attack");
  const [mine, theirs] = ["me", "foe"].map((side) => attacks.filter(({ by }) => by === side));
  const landed = (list) => list.some(({ result }) => result === "hit");
  return [
    landed(mine) && "hit",
    landed(theirs) && "hurt",
    [mine, theirs].some((list) => list.length && !landed(list)) && "miss",
    events.some(({ type, by }) => type === "last_hit" && by === "me") && "last_hit",
  ].filter(Boolean);
}

document.addEventListener("lane:turn", ({ detail: { update, impactMs } }) =>
  soundsOf(update).forEach((name, index) => play(name, impactMs + index * BETWEEN_SOUNDS_MS)),
);

// In another tab, the page that led here has played the start. Opening the audio device blocks, so the screen goes first.
setTimeout(() => document.querySelector('[data-turn="1"]:not(.over)') && !isElsewhere() && play("start"), FIRST_PAINT_MS);

/** `words` is undefined unless the player has to choose. */
export function signalTurn(turn, words) {
  document.title = words ? `● ${words} · ${title}` : title;
  if (!words || turn === signalled) return;
  signalled = turn;
  if (turn !== "1" && isElsewhere()) play("your_turn");
}
