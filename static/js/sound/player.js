// Plays sounds if the setting and the browser allow it.
import { schedule, secondsOf } from "./sounds.js";

// How long a browser that allows sound may take to start it.
const STARTING_MS = 1500;
const prompt = document.querySelector("[data-allow-sound]");
let audio = null;

const isWanted = () => document.documentElement.dataset.sound === "on";
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

export const isAudible = () => isWanted() && audio?.state === "running";
export const isElsewhere = () => document.hidden || !document.hasFocus();

function showPrompt() {
  if (prompt) prompt.hidden = !isWanted() || isAudible();
}

// Chrome allows sound after a tap anywhere on the site. Safari and Firefox may want one on this very page.
function wake() {
  if (!isWanted()) return showPrompt();
  audio ??= Object.assign(new AudioContext(), { onstatechange: showPrompt });
  return Promise.race([audio.resume().catch(() => {}), pause(STARTING_MS)]).then(showPrompt);
}

/** Resolves when the sound is over. One that cannot be played now is dropped, not kept for later. */
export async function play(name, delayMs = 0) {
  await wake();
  if (!isAudible()) return;
  schedule(audio, name, audio.currentTime + delayMs / 1000);
  await pause(delayMs + 1000 * secondsOf(name));
}

for (const gesture of ["click", "keydown", "change"]) addEventListener(gesture, wake);
if (prompt) wake();
