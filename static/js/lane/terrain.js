import { LANE_LENGTH, TOWERS } from "./stage.js";

const BUSH = { left: 18, right: 42, rows: [2.6, 4, 5.4, 20, 21.4, 22.8] };
const SKY = ["#26244b", "#3d2e5a", "#63395f", "#99505e"];

// Scatter that is the same on every redraw, from 0 to 1.
const scatter = (seed) => Math.abs(Math.sin(seed * 127.1) * 437.585) % 1;
const steps = (from, to, step) => Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, i) => from + i * step);

function fillCells(stage, cells, fill, alpha) {
  stage.path(cells.map((cell) => stage.point(cell)), { fill, alpha });
}

function fillBand(stage, top, bottom, fill) {
  const edge = (y) => steps(0, LANE_LENGTH, 3).map((x) => [x, y + (scatter(x + y) - 0.5) * 0.7]);
  fillCells(stage, [...edge(top), ...edge(bottom).reverse()], fill);
}

function drawHorizon(stage) {
  const horizon = stage.point([0, 0])[1];
  SKY.forEach((color, band) => stage.rect(0, (horizon * band) / 5, stage.width, stage.height, color));
  stage.oval(stage.point([30, 0], 6), 9, 9, { fill: "#f2a56b" });
  const peaks = steps(0, LANE_LENGTH, 3).map((x) => stage.point([x, 0], 3 + Math.min(20, Math.abs(x - 30)) * (0.4 + scatter(x) * 0.7)));
  stage.path([[0, stage.height], ...peaks, [stage.width, stage.height]], { fill: "#33305a" });
}

function drawRiver(stage) {
  const banks = (half) => [[30 - half / 2, -0.2], [30 + half / 2, -0.2], [30.4 + half, 6], [29.7 + half, 12], [30.6 + half, 18],
    [31.5 + half, 25], [28.5 - half, 25], [30.2 - half, 18], [29.5 - half, 12], [30.4 - half, 6]];
  fillCells(stage, banks(4.4), "#1b3a4c", 0.55);
  fillCells(stage, banks(3.3), "#2a6283", 0.6);
  for (const y of steps(0.6, 24, 1.7)) {
    const x = 27.6 + scatter(y) * 3.4;
    stage.path([stage.point([x, y]), stage.point([x + 1.4, y])], { stroke: "#9fd4e8", width: 0.7, alpha: 0.3 });
  }
}

function drawPaving(stage) {
  for (const seed of steps(1, 54, 1)) {
    const [x, y, length] = [scatter(seed) * 58, 6.8 + scatter(seed + 0.3) * 9.8, 1.4 + scatter(seed + 0.6) * 2];
    const slab = [[x + 0.3, y], [x + length, y], [x + length - 0.3, y + 0.8], [x, y + 0.8]];
    fillCells(stage, slab, seed % 2 ? "#57505e" : "#2c303e", 0.5);
  }
}

function drawPlants(stage) {
  for (const x of steps(0, LANE_LENGTH, 1)) {
    const fromRiver = Math.abs(x - 30);
    if (fromRiver > 4) stage.prop("pine", stage.point([x, 0.6]), { size: 0.22, zoom: 0.45 + scatter(x) * 0.4 });
    if (fromRiver > 15 && scatter(x + 1) > 0.45) {
      stage.prop("pine", stage.point([x, 2.5 + scatter(x + 2) * 2]), { size: 0.22 });
      stage.prop("pine", stage.point([x, 25 + scatter(x + 3) * 2]), { size: 0.22 });
    }
  }
  BUSH.rows.forEach((y, row) => {
    const inset = row % 3 === 1 ? 0.5 : 1.3;
    for (const x of steps(BUSH.left + inset, BUSH.right - inset + 0.1, 1.07)) {
      stage.prop("tuft", stage.point([x, y]), { size: 0.36, zoom: 0.75 + scatter(x * y) * 0.3, facing: row % 2 ? 1 : -1 });
    }
  });
}

export function drawTerrain(stage, towerRange) {
  drawHorizon(stage);
  fillBand(stage, 0, 26, "#172f35");
  fillBand(stage, 5.6, 18.8, "#22303a");
  fillBand(stage, 6, 18, "#383c4b");
  drawPaving(stage);
  drawRiver(stage);
  stage.ctx.save();
  stage.ctx.beginPath();
  stage.ctx.rect(0, stage.point([0, 0.5])[1], stage.width, stage.height);
  stage.ctx.clip();
  for (const [side, at] of Object.entries(TOWERS)) {
    stage.range(at, towerRange, { fill: stage.colors[side], alpha: 0.07 });
    stage.range(at, towerRange, { stroke: stage.colors[side], dash: [4, 3], alpha: 0.45 });
  }
  stage.ctx.restore();
  drawPlants(stage);
}
