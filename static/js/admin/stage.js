// A stage that waits for the solver is sent again once the search is done, unless the designer edits it first.
const waiting = document.querySelector("[data-searching]");
const form = waiting.closest("form");

waiting.addEventListener("searched", () => form.requestSubmit(form.querySelector(`[name=${waiting.dataset.searching}]`)), { once: true });
form.addEventListener("input", () => waiting.remove());
