// A swap destroys the focused button; this puts a keyboard or screen reader back where it was.
let previous = null;

export function rememberFocus() {
  previous = document.activeElement;
}

export function restoreFocus() {
  if (!previous || (previous.isConnected && !previous.hidden)) return;
  const { id, dataset } = previous;
  const plain = dataset.choice?.split("+")[0];
  const candidates = [
    id && `#${CSS.escape(id)}:enabled`,
    dataset.choice && `[data-choice="${dataset.choice}"]`,
    plain && `[data-choice="${plain}"]`,
    dataset.learn && "[data-learn]",
    '[data-shows][aria-pressed="true"]',
    "#end-name",
    "[data-choice]",
  ];
  for (const selector of candidates.filter(Boolean)) {
    const element = document.querySelector(`${selector}:not([hidden])`);
    if (element) return element.focus({ preventScroll: true });
  }
}
