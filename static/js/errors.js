// A form that comes back with errors opens at the first, which on a phone may be far below the top.
const firstShown = (selector) => [...document.querySelectorAll(selector)].find((each) => each.getClientRects().length);

addEventListener("DOMContentLoaded", () => {
  const error = firstShown("form .errorlist") ?? firstShown("form :is(.errornote, .error)[role=alert]");
  if (!error || location.hash) return;
  error.parentElement.querySelector("[aria-invalid=true]")?.focus({ preventScroll: true });
  error.scrollIntoView({ block: "center", behavior: "instant" });
});
