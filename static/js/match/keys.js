// Keys go by position (`code`), so that they work in Hangul input mode too. Shift takes a button's variant.
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.altKey || event.metaKey || event.repeat || document.querySelector("dialog[open]")) return;
  const key = /^(?:Digit|Numpad|Key)(\w)$/.exec(event.code)?.[1];
  const button = key && buttonFor(key, event.shiftKey);
  if (!button) return;
  event.preventDefault();
  button.click();
});

function buttonFor(key, variant) {
  const inMenu = variant ? `[data-shift-key="${key}"]` : `[data-key="${key}"] .choice`;
  return (
    document.querySelector(`[data-learn="${key}"]`) ??
    document.querySelector(`:is(#groups:not([inert]), #panel) ${inMenu}:not([hidden])`) ??
    document.querySelector(`button[data-key="${key}"]:not([hidden])`)
  );
}
