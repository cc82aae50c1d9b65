// One tooltip for hover, focus and touch. Its text is in the element that `data-tip` names, or in a `.tip` inside.
const MARGIN = 8;
const tooltip = document.getElementById("tooltip");
let shownFor = null;

export const tipOf = (owner) => document.getElementById(owner.dataset.tip) ?? owner.querySelector(".tip");

function show(owner) {
  shownFor = owner;
  const source = owner && tipOf(owner);
  tooltip.hidden = !source;
  if (!source) return;
  tooltip.replaceChildren(...source.cloneNode(true).childNodes);
  const box = owner.getBoundingClientRect();
  const centred = box.left + box.width / 2 - tooltip.offsetWidth / 2;
  const furthest = document.documentElement.clientWidth - tooltip.offsetWidth - MARGIN;
  tooltip.style.left = `${Math.max(MARGIN, Math.min(centred, furthest))}px`;
  const fitsBelow = box.bottom + MARGIN + tooltip.offsetHeight <= innerHeight;
  const top = fitsBelow ? box.bottom + MARGIN : Math.max(0, box.top - MARGIN - tooltip.offsetHeight);
  tooltip.style.top = `${top + scrollY}px`;
}

export function dropStaleTooltip() {
  if (shownFor && !shownFor.isConnected) show(null);
}

const ownerOf = ({ target }) => target.closest?.("[data-tip]");
let tapped = null;

document.addEventListener("pointerover", (event) => event.pointerType === "mouse" && show(ownerOf(event)));
document.addEventListener("focusin", (event) => event.target.matches(":focus-visible") && show(ownerOf(event)));
document.addEventListener("pointerup", (event) => {
  if (event.pointerType === "mouse") return;
  // A tap on something that acts is not a question about it.
  const owner = event.target.closest(".about");
  tapped = owner === tapped ? null : owner;
  show(tapped);
});
document.addEventListener("keydown", (event) => event.key === "Escape" && show(null));
