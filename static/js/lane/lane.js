import { Camera, viewOf, widened } from "./camera.js";
import { loadChampion } from "./champions/index.js";
import { cellsOf, drawPreview } from "./preview.js";
import { Stage, WHOLE_LANE } from "./stage.js";
import { drawTerrain } from "./terrain.js";
import { IMPACT, clamp } from "./timing.js";
import { scriptTurn } from "./turn.js";
import { drawLastSeen, drawTowerBars, drawUnits } from "./units.js";

const TURN_MS = 950;
const HURRIED_TURN_MS = 240;
const PAN_MS = 260;

const motionIsOff = () =>
  document.documentElement.dataset.motion === "off" || matchMedia("(prefers-reduced-motion: reduce)").matches;

/** The map of the lane. docs/art.md describes what `show` and `preview` take. */
export class Lane {
  #canvas;
  #stage;
  #camera = new Camera();
  #view;
  #terrain;
  #update;
  #preview;
  #frameAt;
  #vanishedOnTurn;
  #shownAt = -Infinity;
  #duration = 0;
  #pendingFrame;
  #pausedUntil = 0;

  constructor(canvas) {
    this.#canvas = canvas;
    new ResizeObserver(this.#rebuild).observe(canvas);
    // Phones drop the contents of canvases in background tabs.
    canvas.addEventListener("contextrestored", this.#rebuild);
    // The debug overlay's grid needs the whole lane.
    new MutationObserver(() => this.#aim(0)).observe(canvas, { attributeFilter: ["data-whole"] });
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
    if (update.tower_range !== previous?.tower_range) this.#terrain = undefined;
    if (update.turn !== previous?.turn) this.#preview = undefined;
    this.#update = update;
    this.#pausedUntil = 0;
    this.#frameAt = plays ? scriptTurn(previous, update) : scriptTurn(update, { ...update, chose: null, events: [] });
    const thrown = plays ? update.events.filter(({ type }) => type === "knocked") : [];
    const shown = [update.me, update.foe, ...update.me.buffs, ...update.foe.buffs, ...thrown].filter(({ at }) => at);
    this.#view = update.me.away || update.foe.away ? WHOLE_LANE : viewOf(shown.map(({ at }) => at), this.#view);
    this.#aim(this.#duration * IMPACT[0]);
    if (previous && update.turn > previous.turn) {
      const detail = { update, impactMs: this.#duration * IMPACT[0] };
      this.#canvas.dispatchEvent(new CustomEvent("lane:turn", { detail, bubbles: true }));
    }
  }

  /** Draws a choice over the open turn, until the next turn or `null`. */
  preview(data) {
    if (!data && !this.#preview) return;
    if (data) this.#pausedUntil = 0;
    this.#preview = data?.rows[data.shown];
    this.#aim(motionIsOff() ? 0 : PAN_MS);
  }

  /** Draws nothing until a turn or a preview arrives, for at most `ms`, so that it does not wait behind a frame. */
  expectAnswer(ms) {
    this.#pausedUntil = performance.now() + ms;
  }

  #aim(duration) {
    if (!this.#update) return;
    const view = this.#preview ? widened(this.#view, cellsOf(this.#preview)) : this.#view;
    this.#camera.moveTo(this.#canvas.hasAttribute("data-whole") ? WHOLE_LANE : view, duration);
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
    this.#stage = this.#terrain = undefined;
    this.#draw();
  };

  #draw = () => {
    cancelAnimationFrame(this.#pendingFrame);
    const update = this.#update;
    // Reading the canvas's size forces a layout, so only a new stage does.
    if (!update || !(this.#stage || (this.#canvas.clientWidth && this.#canvas.clientHeight))) return;

    const startedAt = performance.now();
    if (startedAt < this.#pausedUntil) {
      this.#pendingFrame = requestAnimationFrame(this.#draw);
      return;
    }
    const stage = (this.#stage ??= new Stage(this.#canvas, this.#rebuild));
    const panning = this.#camera.isMoving(startedAt);
    stage.look(this.#camera.viewAt(startedAt));
    if (this.#terrain?.view === stage.view) {
      this.#terrain.restore();
    } else {
      drawTerrain(stage, update.tower_range);
      if (!panning) this.#terrain = { view: stage.view, restore: stage.snapshot() };
    }

    const t = this.#duration ? clamp((performance.now() - this.#shownAt) / this.#duration) : 1;
    const frame = this.#frameAt(t);
    if (t === 1 && this.#preview) drawPreview(stage, frame, this.#preview, update.tower_range);
    else drawUnits(stage, frame);
    if (update.foe.hidden && update.foe.at && !update.foe.away) {
      drawLastSeen(stage, frame.champions[1], update.turn - this.#vanishedOnTurn);
    }
    if (t < 1) frame.effects.forEach((effect) => effect(stage, t));
    drawTowerBars(stage, frame);
    if (t < 1 || panning) this.#pendingFrame = requestAnimationFrame(this.#draw);
    this.#canvas.onDrawn?.(startedAt, t === 1); // For the debug overlay.
  };
}
