// Keys go by position (`code`), so that they work in Hangul input mode too. Shift takes the all-in variant.
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.altKey || event.metaKey || event.repeat || document.querySelector("dialog[open]")) return;
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code);
  const button = digit ? numbered(Number(digit[1]) || 10, event.shiftKey) : lettered(event.code);
  if (!button) return;
  event.preventDefault();
  button.click();
});

function numbered(number, commit) {
  const cell = document.querySelectorAll("#groups:not([inert]) li")[number - 1];
  return cell?.querySelector(commit ? ".commit" : ".choice:not([hidden])");
}

function lettered(code) {
  return document.querySelector(`[data-key="${CSS.escape(code)}"]:not([hidden])`);
}
