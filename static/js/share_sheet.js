// The sheet that shows a moment's picture before its link is sent. In a replay it follows the turn on the board.
import "./share.js";

const sheet = document.getElementById("share");
const [picture, failure, send, save] = ["img", ".error", "[data-share]", "[data-save]"].map((each) => sheet.querySelector(each));
const label = send.lastChild.textContent;
let shown;

document.addEventListener("replay:show", ({ detail }) => (shown = detail));
picture.addEventListener("error", () => {
  picture.hidden = true;
  failure.hidden = false;
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest('[data-opens="share"]')) return;
  if (shown) {
    send.dataset.share = send.dataset.share.replace(/\w+\/\w+\/$/, `${shown.side}/${shown.turn}/`);
    document.dispatchEvent(new CustomEvent("replay:seek", { detail: shown })); // This pauses it.
  }
  send.lastChild.textContent = label;
  picture.hidden = false;
  failure.hidden = true;
  // A browser would show the last picture until the new one arrives.
  picture.removeAttribute("src");
  picture.src = save.href = send.dataset.share.replace(/\/$/, ".png");
});
