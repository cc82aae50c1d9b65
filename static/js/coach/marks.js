// Shows in the findings where the replay is, and copies the verdicts to its log.
const FINGER_PX = 10;
const byId = (id) => document.getElementById(id);

export function markPosition(turn) {
  const chance = byId("coach-chance");
  chance.textContent = `${chance.dataset.chances.split(",")[turn - chance.dataset.first]}%`;
  for (const end of ["x1", "x2"]) byId("coach-graph").querySelector(".cursor").setAttribute(end, turn);
  for (const moment of document.querySelectorAll("[data-key-moment]")) {
    moment.ariaCurrent = moment.dataset.keyMoment === turn ? "true" : null;
  }
}

/** On a long match's graph a turn is narrower than a finger, so a tap near a mark means that mark. */
export function turnOnGraph(graph, clientX) {
  const [box, turns] = [graph.getBoundingClientRect(), graph.viewBox.baseVal];
  const tapped = turns.x + (turns.width * (clientX - box.left)) / box.width;
  const gap = (turn) => (Math.abs(turn - tapped) * box.width) / turns.width;
  const marked = [...byId("coach-marks").querySelectorAll("[data-marked]")].map(({ dataset }) => Number(dataset.marked));
  const [nearest] = marked.filter((turn) => gap(turn) < FINGER_PX).sort((one, other) => gap(one) - gap(other));
  return nearest ?? tapped;
}

export function markLog() {
  for (const old of byId("log").querySelectorAll(".verdict")) old.remove();
  for (const { dataset } of byId("coach-marks").querySelectorAll("[data-marked]")) {
    const badge = Object.assign(document.createElement("span"), { className: `verdict ${dataset.kind}`, textContent: dataset.label });
    byId("log").querySelector(`[data-row="${dataset.marked}"] .pair`)?.append(badge);
  }
}
