// Shows in the findings where the replay is, and copies the verdicts to its log.
const byId = (id) => document.getElementById(id);

export function markPosition(turn) {
  const chance = byId("coach-chance");
  chance.textContent = `${chance.dataset.chances.split(",")[turn - chance.dataset.first]}%`;
  for (const end of ["x1", "x2"]) byId("coach-graph").querySelector(".cursor").setAttribute(end, turn);
  for (const moment of document.querySelectorAll("[data-key-moment]")) {
    moment.ariaCurrent = moment.dataset.keyMoment === turn ? "true" : null;
  }
}

export function markLog() {
  for (const old of byId("log").querySelectorAll(".verdict")) old.remove();
  for (const { dataset } of byId("coach-marks").querySelectorAll("[data-marked]")) {
    const badge = Object.assign(document.createElement("span"), { className: `verdict ${dataset.kind}`, textContent: dataset.label });
    byId("log").querySelector(`[data-row="${dataset.marked}"] .pair`)?.append(badge);
  }
}
