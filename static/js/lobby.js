// The lobby and the queue's waiting page.
import { keepConnected } from "./socket.js";

const ROLL_CALL = "<!--roll call-->";
const page = document.querySelector("[ws-connect]");
const starts = new WeakMap();
let focusedId = "";

function showTimeWaited() {
  const timer = page.querySelector("[data-waited]");
  if (!timer) return;
  if (!starts.has(timer)) starts.set(timer, Date.now() - Number(timer.dataset.waited));
  const seconds = Math.max(0, Math.floor((Date.now() - starts.get(timer)) / 1000));
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (timer.textContent !== text) timer.textContent = text;
}

keepConnected(page);
page.addEventListener("htmx:wsBeforeMessage", () => (focusedId = document.activeElement.id));
page.addEventListener("htmx:wsAfterMessage", ({ detail }) => {
  if (detail.message === ROLL_CALL) detail.socketWrapper.sendImmediately('{"do":"ping"}');
  // A list is replaced whole, which would send a keyboard user back to the top of the page.
  if (focusedId) document.getElementById(focusedId)?.focus({ preventScroll: true });
  showTimeWaited();
});
showTimeWaited();
setInterval(showTimeWaited, 250);
