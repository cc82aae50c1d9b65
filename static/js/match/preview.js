// Asks the server how the selected choice would end, and shows the answer only while it is about that choice.
import { selection } from "./selection.js";

const PREVIEW_WAIT_MS = 40;
const byId = (id) => document.getElementById(id);
const match = byId("match");
let socket = null;
let asked = null;
let drawn = null;

match.addEventListener("htmx:wsOpen", ({ detail }) => {
  socket = detail.socketWrapper;
  asked = null;
});

export function applyPreview(lane) {
  const choice = document.documentElement.dataset.hints === "off" ? null : selection();
  const { turn } = match.dataset;
  // A skill point changes the answer within a turn.
  const question = choice && `${turn} ${choice} ${byId("kit-me").textContent}`;
  if (question && question !== asked && !match.hasAttribute("data-offline")) {
    socket?.send(JSON.stringify({ turn, preview: choice }));
    lane.expectAnswer(PREVIEW_WAIT_MS);
  }
  asked = question;

  const preview = byId("preview");
  const isCurrent = preview.dataset.preview === choice && preview.dataset.forTurn === turn;
  // Between two answers the place stays empty, so that the story does not flash up.
  preview.hidden = !isCurrent;
  match.classList.toggle("previewing", isCurrent || (choice !== null && match.classList.contains("previewing")));
  const picture = isCurrent ? preview.dataset.lane : null;
  if (picture !== drawn) lane.preview((drawn = picture) && JSON.parse(picture));
}
