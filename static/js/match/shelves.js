// The shop is sent anew after each deal; this keeps the same shelf open until the visit ends.
let open = null;

export function applyShelf() {
  const tabs = [...document.querySelectorAll("[data-shows]")];
  if (!tabs.some((tab) => tab.dataset.shows === open)) open = tabs[0]?.dataset.shows;
  for (const tab of tabs) {
    tab.ariaPressed = tab.dataset.shows === open;
    document.getElementById(tab.dataset.shows).hidden = tab.dataset.shows !== open;
  }
}

document.addEventListener("click", ({ target }) => {
  const tab = target.closest("[data-shows]");
  if (!tab) return;
  open = tab.dataset.shows;
  applyShelf();
});
