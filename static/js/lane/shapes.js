// Drawings that are not sprites. Each takes (stage, point, {color, angle, p}), where p runs from 0 to 1.

/** A polygon about its own origin, pointing right. */
export const polygon = (corners) => (stage, [x, y], { color, angle = 0, zoom = 1, alpha }) => {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)].map((each) => each * zoom * stage.unit);
  const points = [...corners, corners[0]].map(([dx, dy]) => [x + dx * cos - dy * sin, y + dx * sin + dy * cos]);
  stage.path(points, { fill: color, stroke: stage.colors.bg, width: 0.5, alpha });
};

/** The upper half of an outline, completed by its mirror image. */
export const mirrored = (half) => polygon([...half, ...half.map(([x, y]) => [x, -y]).reverse()]);

export const arrow = mirrored([[7, 0], [2, 2.6], [2.6, 0.7], [-6, 0.7], [-9, 2.4], [-8, 0]]);

export function orb(stage, point, { color, zoom = 1, alpha = 1 }) {
  stage.oval(point, 5.5 * zoom, 5.5 * zoom, { fill: color, alpha: alpha * 0.35 });
  stage.oval(point, 3 * zoom, 3 * zoom, { fill: stage.colors.text, stroke: color, width: 1.6 * zoom, alpha });
}

export const heart = (stage, point, { zoom = 1, alpha }) => stage.prop("heart", point, { size: 0.6, color: "#ff7eb6", zoom, alpha });
