// A second canvas over the lane. It works in the map's coordinates, which are blue's.
import { LANE_LENGTH, Stage } from "../lane/stage.js";

const LANE_HEIGHT = 24;
const NUMBERED_EVERY = 6;
const upTo = (last) => Array.from({ length: last + 1 }, (_, index) => index);

export class LaneGrid {
  canvas = Object.assign(document.createElement("canvas"), { className: "debug-grid", ariaHidden: "true" });
  #stage;
  #scene = { mirrored: false, champions: [], ranges: [] };
  #pointed;

  constructor(lane, onPoint) {
    lane.after(this.canvas);
    new ResizeObserver(() => {
      this.#stage = this.canvas.clientWidth ? new Stage(this.canvas, () => {}) : undefined;
      this.#draw();
    }).observe(this.canvas);
    for (const type of ["pointerdown", "pointermove"]) {
      this.canvas.addEventListener(type, ({ offsetX, offsetY }) => {
        if (!this.#stage) return;
        onPoint((this.#pointed = this.#cellAt(offsetX, offsetY)));
        this.#draw();
      });
    }
  }

  show(scene) {
    this.#scene = scene;
    this.#draw();
  }

  #turned([x, y]) {
    return [this.#scene.mirrored ? LANE_LENGTH - x : x, y];
  }

  #pixel(cell) {
    return this.#stage.point(this.#turned(cell));
  }

  #cellAt(...pixel) {
    const nearest = (last, axis) => {
      const gaps = upTo(last).map((index) => Math.abs(this.#pixel([index, index])[axis] - pixel[axis]));
      return gaps.indexOf(Math.min(...gaps));
    };
    return [nearest(LANE_LENGTH, 0), nearest(LANE_HEIGHT, 1)];
  }

  #draw() {
    const stage = this.#stage;
    if (!stage) return;
    const { text, me, foe, gold } = stage.colors;
    const write = (words, pixel, color) => stage.label(words, pixel, { color, size: 11 / stage.unit, alpha: 1 });
    const rule = (index, from, to) => {
      const alpha = index % NUMBERED_EVERY ? 0.1 : 0.35;
      stage.path([this.#pixel(from), this.#pixel(to)], { stroke: text, width: 1 / stage.unit, alpha });
    };
    stage.ctx.clearRect(0, 0, stage.width, stage.height);
    for (const x of upTo(LANE_LENGTH)) {
      rule(x, [x, 0], [x, LANE_HEIGHT]);
      if (x % NUMBERED_EVERY === 0) write(x, [this.#pixel([x, 0])[0], stage.height - 3], text);
    }
    for (const y of upTo(LANE_HEIGHT)) {
      rule(y, [0, y], [LANE_LENGTH, y]);
      if (y % NUMBERED_EVERY === 0 && y < LANE_HEIGHT) write(y, [0, this.#pixel([0, y])[1] + 2], text);
    }
    this.#scene.ranges.forEach(({ at, cells, color }, index, all) => {
      // A range that overlaps an earlier one lets it show through.
      const dash = all.slice(0, index).some((each) => each.cells === cells && `${each.at}` === `${at}`) ? [4, 4] : [];
      stage.range(this.#turned(at), cells, { stroke: color, width: 1.5 / stage.unit, dash });
    });
    this.#scene.champions.forEach((at, index) => {
      const [x, y] = this.#pixel(at);
      stage.oval([x, y], 2, 2, { fill: index ? foe : me, stroke: text, width: 0.5 });
      // Labels go to either side, so that both can be read when the champions stand together.
      write(at.join(", "), [x + (index ? 20 : -20), y + 16], index ? foe : me);
    });
    if (this.#pointed) stage.oval(this.#pixel(this.#pointed), 3, 3, { stroke: gold });
  }
}
