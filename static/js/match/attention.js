// The tab's title, and a chime if the player wants one, say when it is their turn.
const title = document.title;
let signalled = null;
let audio = null;

// Browsers allow sound only after a gesture.
for (const gesture of ["pointerup", "keydown"]) {
  document.addEventListener(gesture, () => wantsSound() && (audio ??= new AudioContext()).resume());
}

function wantsSound() {
  return document.documentElement.dataset.sound === "on";
}

function chime() {
  audio ??= new AudioContext();
  if (audio.state !== "running") return;
  const now = audio.currentTime;
  const tone = new OscillatorNode(audio, { frequency: 660 });
  const volume = new GainNode(audio);
  tone.frequency.setValueAtTime(880, now + 0.09);
  volume.gain.setValueAtTime(0.12, now).exponentialRampToValueAtTime(0.001, now + 0.35);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(now + 0.35);
}

/** `words` is undefined unless the player has to choose. */
export function signalTurn(turn, words) {
  document.title = words ? `● ${words} · ${title}` : title;
  if (!words || turn === signalled) return;
  signalled = turn;
  if (wantsSound()) chime();
}
