import { saveOnChange } from "./autosave.js";
import "./pick.js";
import "./share.js";
import { keepConnected } from "./socket.js";
import { isElsewhere, play } from "./sound/player.js";

const room = document.getElementById("room");
const title = document.title;
keepConnected(room);
// A host is often in another tab or app when the friend arrives.
room.addEventListener("htmx:wsAfterMessage", () => {
  const form = room.querySelector(".picks");
  const { format } = document.getElementById("seats").dataset;
  if (form && form.dataset.format !== format) {
    form.dataset.format = format;
    form.dispatchEvent(new Event("change"));
  }
  if (!room.querySelector('[data-status="ready"]')) return;
  room.querySelector(".hosting")?.setAttribute("inert", "");
  room.querySelector("[data-while-waiting]")?.remove();
  room.querySelector("[data-when-full]")?.removeAttribute("hidden");
  const awaited = room.querySelector("[data-ready]");
  if (awaited && document.title === title && isElsewhere()) play("your_turn");
  document.title = awaited ? `● ${title}` : title;
});

// The room's own socket shows the result, and a reload would lose what the host has picked.
const options = document.getElementById("options");
if (options) saveOnChange(options);

// The match may begin at any moment, so what a ready player sees picked must be what is stored.
const picks = document.getElementById("ready-picks");
if (picks) {
  let spells = new FormData(picks).getAll("spells");
  saveOnChange(picks, () => {
    const data = new FormData(picks);
    const complete = data.getAll("spells").length === spells.length;
    if (complete) spells = data.getAll("spells");
    picks.querySelector("[data-spells-missing]").hidden = complete;
    data.delete("spells");
    for (const spell of spells) data.append("spells", spell);
    return data;
  });
}
