// Asks before a page is left with values that are not saved. Every admin page loads this.
// A form opts in by `data-ask-before-leaving`, on itself or on an element inside it. The value "unsaved"
// says that the form came back from the server still unsaved, as after an error or a conflict.
const ask = (event) => event.preventDefault();
const guard = () => addEventListener("beforeunload", ask);

for (const mark of document.querySelectorAll("[data-ask-before-leaving]")) {
  const form = mark.closest("form");
  if (mark.dataset.askBeforeLeaving === "unsaved") guard();
  form.addEventListener("input", guard);
  form.addEventListener("submit", () => removeEventListener("beforeunload", ask));
}
