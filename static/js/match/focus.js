// A swap destroys the focused button; this puts a keyboard or screen reader back where it was.
let previous = null;
// On the way back from base there is nothing to focus, so the place is kept for a later turn.
let waiting = false;

export function rememberFocus() {
  if (!waiting || document.activeElement !== document.body) previous = document.activeElement;
}

export function restoreFocus() {
  waiting = false;
  if (previous === document.body) return document.getElementById("end-name")?.focus({ preventScroll: true });
  if (!previous || (previous.isConnected && previous.getClientRects().length && !previous.closest(":disabled, [inert]"))) return;
  const { id, dataset } = previous;
  const plain = dataset.choice?.split("+")[0];
  const candidates = [
    id && `#${CSS.escape(id)}:enabled`,
    dataset.choice && `[data-choice="${dataset.choice}"]`,
    plain && `[data-choice="${plain}"]`,
    dataset.learn && "[data-learn]",
    "[data-buy-recommended]:enabled",
    '[data-shows][aria-pressed="true"]',
    "#end-name",
    ".group:not([hidden]) [data-choice]",
  ];
  for (const selector of candidates.filter(Boolean)) {
    const element = document.querySelector(`${selector}:not([hidden])`);
    element?.focus({ preventScroll: true });
    if (element === document.activeElement) return;
  }
  waiting = true;
}
