// The coach's panel follows the replay: `replay:show` says what is on the screen, and `replay:seek` moves it.
const POLL_MS = 400;
const SETTLE_MS = 80;
const coach = document.getElementById("coach");
const summary = document.getElementById("coach-summary");
const verdicts = document.getElementById("coach-turn");
const latest = new Map();
let shown = null;
let whole = false;
let pendingTurn;

const status = () => summary.querySelector("[data-review-status]")?.dataset.reviewStatus;
const seek = (turn) => document.dispatchEvent(new CustomEvent("replay:seek", { detail: { turn } }));

/** Only the answer to the latest request for each element is shown. */
async function load(place, url, options) {
  const request = fetch(url, options).then((response) => (response.ok ? response.text() : Promise.reject(response)));
  latest.set(place, request);
  let limit;
  const html = await request.catch(async (refusal) => {
    const page = new DOMParser().parseFromString(refusal.status === 429 ? await refusal.text() : "", "text/html");
    limit = page.querySelector("[data-limit]")?.textContent;
    return null;
  });
  if (latest.get(place) !== request) return false;
  if (html === null) place.textContent = limit ?? coach.dataset.failed;
  else htmx.swap(place, html, { swapStyle: "innerHTML", settleDelay: 0 });
  return html !== null;
}

async function loadSummary(ask) {
  const options = ask ? { method: "POST", body: new FormData(document.getElementById("coach-form")) } : {};
  if (!(await load(summary, `${coach.dataset.url}?as=${shown.side}`, options))) return;
  if (status() === "waiting") setTimeout(loadSummary, POLL_MS);
  else follow();
}

function follow() {
  if (status() !== "ready") return;
  const cursor = summary.querySelector(".cursor");
  for (const end of ["x1", "x2"]) cursor.setAttribute(end, shown.turn);
  const chance = document.getElementById("coach-chance");
  chance.textContent = `${chance.dataset.chances.split(",")[shown.turn - chance.dataset.first]}%`;
  clearTimeout(pendingTurn);
  const url = `${coach.dataset.url}${shown.turn}/?as=${shown.side}${whole ? "&whole" : ""}`;
  pendingTurn = setTimeout(() => load(verdicts, url), SETTLE_MS);
}

document.addEventListener("replay:show", ({ detail }) => {
  const previous = shown;
  shown = detail;
  if (previous?.side !== detail.side) loadSummary(!previous && coach.hasAttribute("data-reviewing"));
  else if (previous.turn !== detail.turn) follow();
});

coach.addEventListener("click", ({ target, clientX }) => {
  const moment = target.closest("[data-key-moment]");
  const graph = target.closest(".line-graph");
  if (target.closest("[data-ask-coach]")) {
    loadSummary(true);
  } else if (target.closest("[data-whole]")) {
    whole = !whole;
    follow();
  } else if (moment) {
    seek(Number(moment.dataset.keyMoment));
    // On a phone the list is far below the board.
    document.querySelector(".board").scrollIntoView({ block: "nearest" });
  } else if (graph) {
    const [box, turns] = [graph.getBoundingClientRect(), graph.viewBox.baseVal];
    seek(Math.round(turns.x + (turns.width * (clientX - box.left)) / box.width));
  }
});
