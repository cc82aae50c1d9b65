import "./pick.js";
import "./share.js";
import { keepConnected } from "./socket.js";

keepConnected(document.getElementById("room"));

// The room's own socket shows the result, and a reload would lose the spells that he has picked.
const options = document.getElementById("options");
options?.addEventListener("change", () =>
  fetch(options.action, { method: "POST", body: new FormData(options), redirect: "manual" }).catch(() => options.submit()),
);
