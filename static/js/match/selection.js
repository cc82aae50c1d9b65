// Select, then confirm. A tap or a key selects, and the same again commits; a mouse selects by resting on a choice.
// Only the confirm button sends a choice, so what is sent is always what is shown as selected.
const REST_MS = 60;
const byId = (id) => document.getElementById(id);
const controls = byId("controls");
const confirm = byId("confirm");
const tabs = [...controls.querySelectorAll("[data-group]")];
let group = tabs[0].dataset.group;
let selected = null;
let isHovered = false;
let pointer;
let resting;

const buttonOf = (choice) => byId("groups").querySelector(`[data-choice="${choice}"]`);
const choiceAt = ({ target }) => target.closest("#groups [data-choice]")?.dataset.choice;

export const selection = () => selected;

export function select(choice, { hovered = false } = {}) {
  clearTimeout(resting);
  [selected, isHovered] = [choice, hovered];
  if (choice) group = buttonOf(choice)?.closest(".group").id.replace("group-", "") ?? group;
  applySelection();
  controls.dispatchEvent(new Event("selection", { bubbles: true }));
}

/** One attack often leads to the next, and one trick seldom to another. */
export function startAfresh() {
  if (group !== "attack") group = tabs[0].dataset.group;
  select(null);
}

/** Brings the menu, whose parts the server may just have replaced, in line with the selection. */
export function applySelection() {
  const current = byId("groups").inert ? null : buttonOf(selected);
  if (!current) selected = null;
  const filled = tabs.filter((tab) => byId(`group-${tab.dataset.group}`).children.length);
  const open = filled.find((tab) => tab.dataset.group === group) ?? filled[0];
  for (const tab of tabs) {
    const list = byId(`group-${tab.dataset.group}`);
    tab.hidden = filled.length < 2 || !filled.includes(tab);
    tab.setAttribute("aria-expanded", tab === open);
    tab.classList.toggle("lethal", list.querySelector(".mark.kill") !== null);
    list.hidden = tab !== open;
  }
  const { chosen } = byId("turn").dataset;
  for (const button of byId("groups").querySelectorAll("[data-choice]")) {
    button.setAttribute("aria-pressed", button === current);
    if (button.dataset.choice === chosen) button.setAttribute("aria-current", "true");
    else button.removeAttribute("aria-current");
  }
  for (const cell of byId("groups").querySelectorAll("li")) cell.classList.toggle("open", cell.contains(current));
  confirm.value = selected ?? "";
  confirm.disabled = !selected || selected === chosen;
  confirm.classList.toggle("sent", Boolean(chosen) && confirm.disabled);
  byId("match").classList.toggle("selecting", selected !== null);
  byId("match").classList.toggle("choosing", filled.length > 0);
}

controls.addEventListener("pointerdown", ({ pointerType }) => (pointer = pointerType));

controls.addEventListener("click", (event) => {
  const tab = event.target.closest("[data-group]");
  const choice = choiceAt(event);
  if (tab) {
    group = tab.dataset.group;
    select(null);
  } else if (choice) {
    const commits = (event.detail && pointer === "mouse") || (choice === selected && !isHovered);
    select(choice);
    if (commits) confirm.click();
  }
});

// Waiting for the pointer to rest lets it cross other choices on its way to a combination.
controls.addEventListener("pointermove", (event) => {
  if (event.pointerType !== "mouse") return;
  const choice = choiceAt(event);
  clearTimeout(resting);
  if (choice && choice !== selected) resting = setTimeout(() => select(choice, { hovered: true }), REST_MS);
});

controls.addEventListener("pointerleave", ({ pointerType }) => {
  if (pointerType === "mouse" && (isHovered || !selected)) select(null);
});

// A tap on the lane or the preview brings the story back.
for (const area of document.querySelectorAll("#lane, .outlook")) area.addEventListener("click", () => select(null));
