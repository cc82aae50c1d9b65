import "./build.js";

// In a "pick two" list, a third pick replaces the oldest.
for (const list of document.querySelectorAll("[data-pick]")) {
  let picked = [...list.querySelectorAll(":checked")];
  list.addEventListener("change", ({ target }) => {
    picked = picked.filter((box) => box !== target);
    if (target.checked) picked.push(target);
    if (picked.length > Number(list.dataset.pick)) picked.shift().checked = false;
  });
}

// Show the chosen champion's summary, and mark its recommended starting item.
function showChampion() {
  const chosen = document.querySelector('[name="champion"]:checked')?.value;
  let starter;
  for (const pitch of document.querySelectorAll(".pitch > [data-champion]")) {
    pitch.inert = pitch.dataset.champion !== chosen;
    if (!pitch.inert) starter = pitch.dataset.starter;
  }
  for (const mark of document.querySelectorAll("[data-recommended]")) mark.hidden = mark.dataset.recommended !== starter;
  return starter;
}

// A new champion brings its recommended item, unless the player has picked one on this page.
let pickedStarter = false;
document.querySelector(".options.starter")?.addEventListener("change", () => (pickedStarter = true));
document.querySelector(".options.champion")?.addEventListener("change", () => {
  const recommended = document.querySelector(`[name="starter"][value="${showChampion()}"]`);
  if (recommended && !pickedStarter) recommended.checked = true;
});

// The fold says whom it holds.
function showOpponent() {
  const name = document.querySelector('label:has([name="bot_champion"]:checked) b');
  if (name) document.querySelector("[data-opponent-name]").textContent = name.textContent;
}
document.querySelector("[data-opponent]")?.addEventListener("change", showOpponent);
addEventListener("pageshow", showOpponent);

// A wide screen has room for the opponent.
if (matchMedia("(min-width: 64rem)").matches) document.querySelector("[data-opponent]")?.setAttribute("open", "");
// Going back restores the form's picks without a change event.
addEventListener("pageshow", showChampion);
