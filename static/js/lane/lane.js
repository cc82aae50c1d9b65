import { loadChampion } from "./champions/index.js";
import { Stage } from "./stage.js";
import { drawTerrain } from "./terrain.js";
import { clamp } from "./timing.js";
import { scriptTurn } from "./turn.js";
import { drawLastSeen, drawUnits } from "./units.js";

const TURN_MS = 950;
const HURRIED_TURN_MS = 240;

const motionIsOff = () =>
  document.documentElement.dataset.motion === "off" || matchMedia("(prefers-reduced-motion: reduce)").matches;

/** The map of the lane. docs/art.md describes what `show` takes. */
export class Lane {
  #canvas;
  #stage;
  #restoreTerrain;
  #update;
  #frameAt;
  #vanishedOnTurn;
  #shownAt = -Infinity;
  #duration = 0;
  #pendingFrame;

  constructor(canvas) {
    this.#canvas = canvas;
    new ResizeObserver(this.#rebuild).observe(canvas);
    // Phones drop the contents of canvases in background tabs.
    canvas.addEventListener("contextrestored", this.#rebuild);
    this.#followDensity();
  }

  show(update) {
    for (const { champion } of [update.me, update.foe]) loadChampion(champion, this.#draw);
    const previous = this.#update;
    const now = performance.now();
    const plays = previous && update.turn > previous.turn && !motionIsOff();

    // When turns come faster than they play, keep their pace so that each is seen whole.
    this.#duration = plays ? clamp(now - this.#shownAt, HURRIED_TURN_MS, TURN_MS) : 0;
    if (plays) this.#shownAt = now;
    this.#vanishedOnTurn = update.foe.hidden ? Math.min(this.#vanishedOnTurn ?? Infinity, update.turn) : undefined;
    if (update.tower_range !== previous?.tower_range) this.#restoreTerrain = undefined;
    this.#update = update;
    this.#frameAt = plays ? scriptTurn(previous, update) : scriptTurn(update, { ...update, chose: null, events: [] });
    // Wait a moment, so that the rest of the turn reaches the screen first.
    cancelAnimationFrame(this.#pendingFrame);
    this.#pendingFrame = requestAnimationFrame(this.#draw);
  }

  #followDensity() {
    const onChange = () => {
      this.#rebuild();
      this.#followDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, { once: true });
  }

  #rebuild = () => {
    this.#stage = this.#restoreTerrain = undefined;
    this.#draw();
  };

  #draw = () => {
    cancelAnimationFrame(this.#pendingFrame);
    const update = this.#update;
    // Reading the canvas's size forces a layout, so only a new stage does.
    if (!update || !(this.#stage || (this.#canvas.clientWidth && this.#canvas.clientHeight))) return;

    const startedAt = performance.now();
    const stage = (this.#stage ??= new Stage(this.#canvas, this.#rebuild));
    if (this.#restoreTerrain) {
      this.#restoreTerrain();
    } else {
      drawTerrain(stage, update.tower_range);
      this.#restoreTerrain = stage.snapshot();
    }

    const t = this.#duration ? clamp((performance.now() - this.#shownAt) / this.#duration) : 1;
    const frame = this.#frameAt(t);
    drawUnits(stage, frame);
    if (update.foe.hidden && update.foe.at && !update.foe.away) {
      drawLastSeen(stage, frame.champions[1], update.turn - this.#vanishedOnTurn);
    }
    if (t < 1) {
      frame.effects.forEach((effect) => effect(stage, t));
      this.#pendingFrame = requestAnimationFrame(this.#draw);
    }
    this.#canvas.onDrawn?.(startedAt, t === 1); // For the debug overlay.
  };
}
