// The review follows the replay, and its links move the replay without leaving the page.
import { address, seek, updateAddress, watchAs } from "../replay/player.js";
import { expect, followReplay } from "./card.js";
import { load } from "./loading.js";
import { markLog, markPosition, turnOnGraph } from "./marks.js";

const FIRST_POLL_MS = 100;
const LONGEST_POLL_MS = 1000;
const byId = (id) => document.getElementById(id);
const root = byId("replay");
const form = byId("coach-form");
const openingTurn = new URLSearchParams(location.search).has("turn") ? null : root.dataset.turn;
let askedSide = null;

const findings = () => byId("coach-summary").querySelector("[data-review-status]").dataset;
const isReady = () => findings().reviewStatus === "ready" && findings().side === root.dataset.side;

async function loadFindings() {
  const url = `${form.action}?as=${(askedSide = root.dataset.side)}`;
  const isFirst = findings().reviewStatus !== "ready";
  const began = performance.now();
  const options = () => (findings().reviewStatus === "unasked" ? { method: "POST", body: new FormData(form) } : {});
  while (await load("findings", url, options())) {
    if (!byId("coach-progress")) return showFindings(isFirst);
    const wait = Math.min(FIRST_POLL_MS + (performance.now() - began) / 20, LONGEST_POLL_MS);
    await new Promise((resume) => setTimeout(resume, wait));
    if (!url.endsWith(askedSide)) return;
  }
}

function showFindings(isFirst) {
  // A reader who has moved on while waiting stays where they are.
  if (isFirst && isReady() && root.dataset.turn === openingTurn) {
    expect(findings().opensAt);
    seek(Number(findings().opensAt));
  }
  if (isReady()) markLog();
  follow();
}

function follow() {
  if (isReady()) {
    askedSide = root.dataset.side;
    markPosition(root.dataset.turn);
    followReplay();
  } else if (askedSide !== root.dataset.side) {
    loadFindings();
  }
}

function goTo(query, focus) {
  const turn = query.get("turn") ?? findings().opensAt ?? root.dataset.turn;
  const as = query.get("as") ?? root.dataset.as;
  expect(turn, query.get("view"), focus);
  if (as !== root.dataset.as) watchAs(as);
  const isThere = turn === root.dataset.turn;
  seek(Number(turn));
  if (isThere) follow();
}

/** A count leads to its next turn after this one, and then round to its first. */
function turnOf(link) {
  const turns = link.dataset.turns?.split(",") ?? [new URLSearchParams(link.search).get("turn")];
  return turns.find((each) => Number(each) > Number(root.dataset.turn)) ?? turns[0];
}

function visit(link, byKey) {
  const side = new URLSearchParams(link.search).get("as");
  const query = new URLSearchParams({ turn: turnOf(link), as: side === root.dataset.side ? root.dataset.as : side });
  if (query.get("turn") !== root.dataset.turn || side !== root.dataset.side) {
    updateAddress();
    history.pushState(null, "", address());
  }
  const isStep = link.hasAttribute("rel");
  goTo(query, byKey && (isStep || link.dataset.turns) && `[rel="${link.rel || "next"}"]`);
  updateAddress();
  showLane();
}

function showLane() {
  if (root.querySelector(".status").getBoundingClientRect().top < 0) root.scrollIntoView();
}

root.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-visit]");
  const graph = event.target.closest("#coach-graph .line-graph");
  if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    visit(link, !event.detail);
  } else if (graph) {
    seek(turnOnGraph(graph, event.clientX));
    byId("coach-turn").scrollIntoView({ block: "nearest" });
  } else if (event.target.closest("#log [data-row]")) {
    showLane();
  }
});

// A skip link changes only the hash.
addEventListener("popstate", () => location.hash || goTo(new URLSearchParams(location.search)));
document.addEventListener("replay:show", follow);
document.addEventListener("replay:reel", () => showFindings(false));
