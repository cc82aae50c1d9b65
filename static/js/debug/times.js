const PING_MS = 1000;

const write = (name, text) => (document.getElementById(`debug-${name}`).textContent = text);

function spread(times) {
  const sorted = times.toSorted((a, b) => a - b);
  return times.length ? `${sorted[times.length >> 1].toFixed(1)} / ${sorted.at(-1).toFixed(1)} ms` : "–";
}

/** Of the last animation: how long each frame took to draw, and the time from one to the next. */
export function watchFrames(canvas) {
  let frames = [];
  canvas.onDrawn = (startedAt, isLast) => {
    frames.push({ startedAt, took: performance.now() - startedAt });
    if (!isLast && frames.length % 30) return;
    write("draw", spread(frames.map(({ took }) => took)));
    if (frames.length > 1) write("frame", spread(frames.slice(1).map((each, index) => each.startedAt - frames[index].startedAt)));
    frames = isLast ? [] : frames.slice(-120);
  };
}

/** The answer to a ping carries the server's times for the last turn. */
export function watchSocket(match, isOpen, onChange) {
  let socket;
  let sentAt = null;

  match.addEventListener("htmx:wsClose", () => {
    socket = sentAt = null;
    write("trip", "–");
  });
  match.addEventListener("htmx:wsBeforeMessage", ({ detail: { message, socketWrapper } }) => {
    socket = socketWrapper;
    if (!message.startsWith("<!--pong-->")) return onChange();
    if (sentAt !== null) write("trip", `${(performance.now() - sentAt).toFixed(1)} ms`);
    sentAt = null;
    const [, turn, resolve, render] = /<!--times (\S+) (\S+) (\S+)-->$/.exec(message) ?? [];
    if (!turn) return;
    write("turn", `#${turn}`);
    write("resolve", `${resolve} ms`);
    write("render", `${render} ms`);
  });
  setInterval(() => {
    if (!socket || !isOpen() || sentAt !== null) return;
    sentAt = performance.now();
    socket.sendImmediately('{"do":"ping"}');
  }, PING_MS);
}
