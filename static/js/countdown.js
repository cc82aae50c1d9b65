// Counts down every element with `data-left` (milliseconds), and then its `data-reserve`.
const URGENT_MS = 5000;
const arrivals = new WeakMap();

// A sleeping phone may stop one of these clocks, and a user may set back the other: trust the further one.
const now = () => [performance.now(), Date.now()];
const since = (then) => Math.max(...now().map((reading, index) => reading - then[index]));
const seconds = (milliseconds) => Math.max(0, Math.floor(milliseconds / 1000));

export function tick() {
  for (const element of document.querySelectorAll("[data-left]")) {
    if (!arrivals.has(element)) arrivals.set(element, now());
    const left = Number(element.dataset.left) - since(arrivals.get(element));
    const reserve = Number(element.dataset.reserve ?? 0);
    const main = String(seconds(left > 0 ? left : left + reserve));
    const aboutReserve = !seconds(reserve) ? "" : left > 0 ? `+${seconds(reserve)}` : element.dataset.reserveName;
    const extra = element.dataset.owner ?? aboutReserve;
    element.toggleAttribute("data-urgent", left < URGENT_MS);
    if (element.textContent === main + extra) continue;
    element.replaceChildren(main);
    if (extra) element.append(Object.assign(document.createElement("small"), { textContent: extra }));
  }
}

tick();
setInterval(tick, 200);
