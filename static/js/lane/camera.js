// Which part of the lane the canvas shows. A view is {left, span}, in cells.
import { LANE_LENGTH, WHOLE_LANE } from "./stage.js";
import { clamp, mix } from "./timing.js";

const NARROWEST = 28;
const MARGIN = 8;
const LEAST_MARGIN = 4;
// A view is kept until it is this much wider than needed, so that small steps move nothing.
const SLACK = 1.25;

const smooth = (p) => p * p * (3 - 2 * p);

/** The view for these cells: `current` if that will do. */
export function viewOf(cells, current) {
  const xs = cells.map(([x]) => x);
  const [first, last] = [Math.min(...xs), Math.max(...xs)];
  const span = clamp(last - first + 2 * MARGIN, NARROWEST, LANE_LENGTH);
  const holds = ({ left, span }) =>
    left <= Math.max(first - LEAST_MARGIN, 0) && left + span >= Math.min(last + LEAST_MARGIN, LANE_LENGTH);
  if (current && holds(current) && current.span <= span * SLACK) return current;
  return { left: clamp((first + last - span) / 2, 0, LANE_LENGTH - span), span };
}

/** The least view that shows all of `view`, and these cells too. */
export function widened(view, cells) {
  const left = Math.max(0, Math.min(view.left, ...cells.map(([x]) => x - LEAST_MARGIN)));
  const right = Math.min(LANE_LENGTH, Math.max(view.left + view.span, ...cells.map(([x]) => x + LEAST_MARGIN)));
  return { left, span: right - left };
}

export class Camera {
  #from = WHOLE_LANE;
  #to = WHOLE_LANE;
  #startedAt = 0;
  #duration = 0;

  moveTo(view, duration) {
    if (view.left === this.#to.left && view.span === this.#to.span) return;
    const now = performance.now();
    [this.#from, this.#to, this.#startedAt, this.#duration] = [this.viewAt(now), view, now, duration];
  }

  isMoving(now) {
    return now < this.#startedAt + this.#duration;
  }

  viewAt(now) {
    if (!this.isMoving(now)) return this.#to;
    const p = smooth((now - this.#startedAt) / this.#duration);
    return { left: mix(this.#from.left, this.#to.left, p), span: mix(this.#from.span, this.#to.span, p) };
  }
}
