// Keys go by position (`code`), so that they work in Hangul input mode too. Shift takes a combination.
import { isSettling } from "../once.js";
import { select, selection } from "./selection.js";

const controls = document.getElementById("controls");
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const find = (selector) => controls.querySelector(selector);

function buttonFor({ code, shiftKey, target }) {
  if (code.endsWith("Enter")) return selection() && !target.closest?.("a, button, summary") ? find("[data-confirm]") : null;
  const key = /^(?:Digit|Numpad|Key)(\w)$/.exec(code)?.[1];
  if (!key) return null;
  const combination = find(`.open [data-shift-key="${key}"]`);
  if (shiftKey) return combination;
  return (
    find(`[data-learn="${key}"]`) ??
    find(`#groups:not([inert]) [data-key="${key}"], [name][data-key="${key}"]:not([hidden])`) ??
    combination
  );
}

function moveFocus(from, step) {
  const buttons = [...controls.querySelectorAll("button:enabled:not([tabindex])")].filter((each) => each.offsetParent);
  buttons.at((buttons.indexOf(from) + step) % buttons.length)?.focus();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.altKey || event.metaKey || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") return select(null);
  if (event.key in STEPS && controls.contains(event.target)) {
    event.preventDefault();
    return moveFocus(event.target, STEPS[event.key]);
  }
  // A key that is held down would select and then commit.
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  const button = !event.repeat && !isSettling(controls) && buttonFor(event);
  if (!button) return;
  event.preventDefault();
  button.click();
  if (button.dataset.choice) button.focus({ preventScroll: true });
});
