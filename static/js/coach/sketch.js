/** Draws a turn's moves and shots over the lane, from the `data-sketch` of `element`. */
export function drawSketch(lane, element) {
  const text = element?.dataset.sketch;
  if (!text) return lane.preview(null);
  const [sketch, me, foe] = JSON.parse(text);
  lane.preview({ shown: 0, rows: [{ ...sketch, me: { ...sketch.me, from: me }, foe: { ...sketch.foe, from: foe } }] });
}
