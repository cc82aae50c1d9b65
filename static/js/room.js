import "./pick.js";
import "./share.js";
import { keepConnected } from "./socket.js";

const room = document.getElementById("room");
const title = document.title;
keepConnected(room);
// A host is often in another tab or app when the friend arrives.
room.addEventListener("htmx:wsAfterMessage", () => {
  if (!room.querySelector('[data-status="ready"]')) return;
  room.querySelector(".hosting")?.setAttribute("inert", "");
  room.querySelector("[data-while-waiting]")?.remove();
  room.querySelector("[data-when-full]")?.removeAttribute("hidden");
  const awaited = room.querySelector("[data-ready]");
  document.title = awaited ? `● ${title}` : title;
});

// The room's own socket shows the result, and a reload would lose what he has picked.
const options = document.getElementById("options");
options?.addEventListener("change", () =>
  fetch(options.action, { method: "POST", body: new FormData(options), redirect: "manual" }).catch(() => options.submit()),
);
