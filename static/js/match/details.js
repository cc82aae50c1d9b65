// A tap on a side of the status bar lists that side's effects, skills and items with their tooltips.
import { tipOf } from "./tooltips.js";

function copy(element) {
  const clone = element.cloneNode(true);
  for (const each of [clone, ...clone.querySelectorAll("*")]) {
    for (const name of ["id", "data-tip", "data-champion"]) each.removeAttribute(name);
  }
  return clone;
}

function row(owner) {
  const item = document.createElement("li");
  const text = copy(tipOf(owner));
  text.hidden = false;
  item.append(copy(owner), text);
  return item;
}

document.addEventListener("click", ({ target }) => {
  const side = target.closest(".side");
  if (!side) return;
  const list = document.createElement("ul");
  list.append(...[...side.querySelectorAll("[data-tip]")].map(row));
  const heads = [...side.querySelectorAll(".who, .purse")].map(copy);
  document.getElementById("details-list").replaceChildren(...heads, list);
  // With a mouse, the icons lie above the button that opens the list.
  if (!target.closest("[data-opens]")) document.getElementById("details").showModal();
});
