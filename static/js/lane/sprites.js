// Paints the site's SVG sprites on a canvas, so that the map and the scenes share one set of drawings.
import { request } from "../request.js";


const ART = new URL("../../art/", import.meta.url);
const RETRY_MS = 10_000;
const sheets = new Map();

/** The parsed sheet, or undefined while it is on its way; `onLoad` is called when it arrives. */
export function spriteSheet(name, onLoad) {
  if (!sheets.has(name)) sheets.set(name, load(name));
  const sheet = sheets.get(name);
  if (!sheet.document) sheet.waiting.add(onLoad);
  return sheet.document;
}

function load(name) {
  const sheet = { waiting: new Set() };
  request(new URL(`${name}.svg`, ART))
    .then((response) => (response.ok ? response.text() : Promise.reject(response)))
    .then(
      (text) => {
        sheet.document = new DOMParser().parseFromString(text, "image/svg+xml");
        sheet.waiting.forEach((notify) => notify());
        sheet.waiting.clear();
      },
      () => setTimeout(() => sheets.delete(name), RETRY_MS),
    );
  return sheet;
}

const TRANSFORMS = {
  translate: (ctx, x, y = 0) => ctx.translate(x, y),
  rotate: (ctx, degrees) => ctx.rotate((degrees * Math.PI) / 180),
  scale: (ctx, x, y = x) => ctx.scale(x, y),
};

function outlineOf(node) {
  const path = new Path2D(node.getAttribute("d") ?? "");
  if (node.localName === "circle") {
    const [x, y, radius] = ["cx", "cy", "r"].map((name) => Number(node.getAttribute(name)));
    path.arc(x, y, radius, 0, 2 * Math.PI);
  }
  return path;
}

/** Understands the subset of SVG listed in docs/art.md. */
export function paintNode(ctx, node, inherited) {
  const style = { ...inherited };
  for (const name of ["fill", "stroke", "stroke-width", "color"]) {
    style[name] = node.getAttribute(name) ?? style[name];
  }
  const ink = (name) => (style[name] === "currentColor" ? style.color : (style[name] ?? "none"));

  ctx.save();
  ctx.globalAlpha *= node.getAttribute("opacity") ?? 1;
  for (const [, name, values] of (node.getAttribute("transform") ?? "").matchAll(/(\w+)\((.*?)\)/g)) {
    TRANSFORMS[name](ctx, ...values.split(/[ ,]+/).map(Number));
  }
  if (node.localName === "use") {
    paintNode(ctx, node.ownerDocument.getElementById(node.getAttribute("href").slice(1)), style);
  } else if (node.children.length) {
    for (const child of node.children) paintNode(ctx, child, style);
  } else {
    const outline = outlineOf(node);
    if (ink("fill") !== "none") {
      ctx.fillStyle = ink("fill");
      ctx.fill(outline);
    }
    if (ink("stroke") !== "none") {
      ctx.strokeStyle = ink("stroke");
      ctx.lineWidth = Number(style["stroke-width"] ?? 1);
      ctx.stroke(outline);
    }
  }
  ctx.restore();
}
