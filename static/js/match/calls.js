// The list of calls, which the server sends each time that it opens. A digit says one of them.
const byId = (id) => document.getElementById(id);
const sheet = byId("calls");

export function applyCalls(isNewTurn) {
  const button = byId("call-button");
  const { chosen, farming } = byId("turn").dataset;
  button.disabled = "closed" in button.dataset || Boolean(chosen) || farming !== undefined;
  if (isNewTurn || button.disabled) sheet.close();
}

// The last turn's list must not show while this turn's is on its way.
byId("controls").addEventListener("click", ({ target }) => {
  if (target.closest("#call-button")) byId("call-list").replaceChildren();
});

// Closing gives the focus back to the list's button, which htmx would send too if the call had not yet gone.
document.addEventListener("submit", ({ submitter }) => submitter?.dataset.call && sheet.close());

sheet.addEventListener("keydown", (event) => {
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
  if (!digit || event.repeat || event.ctrlKey || event.altKey || event.metaKey) return;
  // The sheet closes, and the same key would then select a choice.
  event.stopPropagation();
  sheet.querySelector(`[data-digit="${digit}"]`)?.click();
});
