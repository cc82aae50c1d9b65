// A self-cast is a toggle: while it is on, each stance that it pairs with shows its combined button.
let active = null;
let chosen;

export function clearToggle() {
  active = null;
}

/** Also marks the choice that waits for the opponent's. */
export function applyToggle(pending) {
  chosen = pending;
  if (!document.querySelector(`[data-toggle="${active}"]`)) active = null;
  for (const toggle of document.querySelectorAll("[data-toggle]")) {
    toggle.setAttribute("aria-pressed", toggle.dataset.toggle === active);
  }
  for (const cell of document.querySelectorAll("#controls li[data-key]")) {
    const combined = cell.querySelector(`[data-with="${active}"]`);
    cell.classList.toggle("unpaired", active !== null && !combined);
    for (const button of cell.children) {
      button.hidden = combined ? button !== combined : button.hasAttribute("data-with");
      button.ariaCurrent = button.dataset.choice === chosen ? "true" : null;
    }
  }
}

document.addEventListener("click", ({ target }) => {
  const toggle = target.closest("[data-toggle]");
  if (!toggle) return;
  active = active === toggle.dataset.toggle ? null : toggle.dataset.toggle;
  applyToggle(chosen);
});
