// Puts a socket's fragments in place by id. htmx would do the same, but it fires several events for every element
// that comes or goes, which took most of a turn's time.
const PLACE = {
  outerHTML: (target, fragment) => target.replaceWith(fragment),
  innerHTML: (target, fragment) => target.replaceChildren(...fragment.childNodes),
  beforeend: (target, fragment) => target.append(...fragment.childNodes),
};

function swap(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const fragment of [...template.content.children]) {
    const target = document.getElementById(fragment.id);
    if (!target) console.error(`The page has no #${fragment.id}`);
    else PLACE[fragment.getAttribute("hx-swap-oob") ?? "outerHTML"](target, fragment);
    if (fragment.hasAttribute("hx-get")) htmx.process(fragment);
  }
}

// On the document, so that the match's own listeners come first.
document.addEventListener("htmx:wsBeforeMessage", (event) => {
  event.preventDefault();
  swap(event.detail.message);
  htmx.trigger(event.target, "htmx:wsAfterMessage", event.detail);
});
