// The balance form: derived values as one types, more boxes, and the numbers of the chosen effect.
const form = document.querySelector("form.editor");
const boxesOf = (cell) => [...cell.querySelectorAll(".box")];

function refresh(cell) {
  const inputs = [...cell.querySelectorAll(".box input")];
  const typed = inputs.map((input) => input.value.trim()).filter(Boolean);
  if ("ranked" in cell.dataset) {
    for (const input of inputs.slice(1)) input.placeholder = typed.length === 1 ? typed[0] : "";
  }
  const output = cell.querySelector("output");
  if (!output) return;
  const { times, per, roundsUp, one, many } = output.dataset;
  const results = typed
    .map((text) => (Number(text.replaceAll(",", "")) * times) / per)
    .map((value) => (roundsUp === undefined ? Number(value.toFixed(6)) : Math.ceil(value)));
  const wording = results.at(-1) === 1 ? one : many;
  const known = results.some(Boolean) && results.every(Number.isFinite);
  output.textContent = known ? `= ${wording.replace("#", results.join(" / "))}` : "";
}

function grow(cell, count) {
  const added = boxesOf(cell).slice(-count).map((box) => box.cloneNode(true));
  boxesOf(cell).at(-1).after(...added);
  for (const box of added) {
    const [caption, control] = box.children;
    const number = boxesOf(cell).indexOf(box) + 1;
    control.value = "";
    control.id = `id_${control.name}_${number - 1}`;
    if (count === 1) {
      caption.textContent = number;
      control.ariaLabel = control.ariaLabel.replace(/ ?\d*$/, ` ${number}`);
    }
  }
  refresh(cell);
  return added[0].lastElementChild;
}

function showEffectNumbers() {
  for (const section of form.querySelectorAll("[data-effects]")) {
    section.hidden = !section.dataset.effects.split(" ").includes(form.elements.effect.value);
  }
}

form.addEventListener("input", ({ target }) => {
  const cell = target.closest(".cell");
  if (cell) refresh(cell);
  showEffectNumbers();
});

form.addEventListener("click", ({ target }) => {
  const { grows } = target.dataset;
  if (!grows) return;
  const own = target.closest(".cell");
  if (grows === "ranks") {
    for (const cell of form.querySelectorAll("[data-ranked]")) if (cell !== own) grow(cell, 1);
  }
  grow(own, Number(grows) || 1).focus();
});

form.querySelectorAll(".cell").forEach(refresh);
showEffectNumbers();
form.querySelector("[aria-invalid=true]")?.focus();
form.querySelector(".conflicts")?.scrollIntoView();
