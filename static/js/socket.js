// What htmx's socket lacks: a heartbeat, quick retries, and no clicks kept for later.
// The page includes matches/socket.html.
import { request } from "./request.js";
import { tick } from "./countdown.js";
import { isAudible, isElsewhere, play } from "./sound/player.js";

const QUIET_MS = 3000;
const PATIENCE_MS = 4000;
// One or two may be a restart that ended between a socket and the probe after it.
const FAILURES_THAT_MEAN_BLOCKED = 3;
// A sign-in in another tab closes this socket before the new cookie has arrived.
const NEW_COOKIE_MS = 1000;
const BANNED = 4403;
const SIGNED_OUT_OR_GONE = [4401, 4404];

// Leaving the page would cut the sound short, and the next page may not be allowed any.
export async function follow(address, sound) {
  if (sound && isElsewhere() && isAudible()) await play(sound);
  location.assign(address);
}

// An upgraded server sends markup that this page's scripts and styles do not fit, and no longer serves them.
async function reloadIfUpgraded() {
  const answer = await request(import.meta.url, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (answer?.status === 404) location.reload();
}

export function keepConnected(element) {
  let wrapper = null;
  let socket = null;
  let heardAt = Date.now();
  let waitingSince = Date.now();
  let offline = false;
  let hasOpened = false;
  let failuresWhileHealthy = 0;

  function setOffline(value) {
    offline = value;
    element.toggleAttribute("data-offline", value);
    document.getElementById("offline").hidden = !value;
  }

  function countFailures(count) {
    failuresWhileHealthy = count;
    const blocked = count >= FAILURES_THAT_MEAN_BLOCKED;
    document.querySelector("#offline [data-lost]").hidden = blocked;
    document.querySelector("#offline [data-blocked]").hidden = !blocked;
  }

  // A browser does not tell why a socket failed. If the server is well, something between is at fault.
  async function findCause() {
    const answer = await request("/healthz").catch(() => null);
    countFailures(answer?.ok && offline ? failuresWhileHealthy + 1 : 0);
  }

  function check() {
    const now = Date.now();
    if (waitingSince !== null && now - waitingSince > PATIENCE_MS) {
      setOffline(true);
      wrapper?.reconnect();
    } else if (waitingSince === null && now - heardAt > QUIET_MS) {
      waitingSince = now;
      if (socket.readyState === WebSocket.OPEN) socket.send('{"do":"ping"}');
    }
  }

  htmx.config.wsReconnectDelay = (retries) => Math.min(250 * 2 ** retries, 1500) * (0.5 + Math.random());
  htmx.createWebSocket = (url) => {
    // A socket that was given up on may take minutes to close, and must not start retries of its own then.
    if (socket) Object.assign(socket, { onopen: null, onclose: null, onerror: null }).close();
    if (socket && !hasOpened) findCause();
    hasOpened = false;
    waitingSince = Date.now();
    return (socket = new WebSocket(url));
  };

  element.addEventListener("htmx:wsOpen", (event) => {
    wrapper = event.detail.socketWrapper;
    hasOpened = true;
    countFailures(0);
    if (offline) reloadIfUpgraded();
    // A new socket is told of viewers only if there are any.
    document.getElementById("viewers")?.setAttribute("hidden", "");
  });
  element.addEventListener("htmx:wsClose", (event) => {
    wrapper = event.detail.socketWrapper;
    if (event.detail.event.code === BANNED) location.assign(document.getElementById("offline").dataset.banned);
    else if (SIGNED_OUT_OR_GONE.includes(event.detail.event.code)) setTimeout(() => location.reload(), NEW_COOKIE_MS);
    else setOffline(true);
  });
  element.addEventListener("htmx:wsBeforeMessage", () => {
    const crowded = document.querySelector('[data-refusal="crowded"]');
    crowded?.replaceWith(Object.assign(document.createElement("p"), { id: "notice", hidden: true }));
  });
  element.addEventListener("htmx:wsAfterMessage", () => {
    heardAt = Date.now();
    waitingSince = null;
    if (offline) setOffline(false);
    element.querySelectorAll("[aria-busy]").forEach((button) => (button.ariaBusy = null));
    tick();
    const next = document.getElementById("goto");
    if (next.href) setTimeout(follow, 1000 * next.dataset.after, next.href, next.dataset.plays);
    next.removeAttribute("href");
  });
  element.addEventListener("htmx:wsConfigSend", (event) => {
    if (offline) return event.preventDefault();
    // htmx forgets which button was clicked as soon as that loses the focus.
    const { submitter } = event.detail.triggeringEvent;
    const { name, value } = submitter;
    submitter.ariaBusy = "true";
    waitingSince ??= Date.now();
    event.detail.messageBody = JSON.stringify({ ...event.detail.parameters, [name]: value });
  });
  addEventListener("offline", () => {
    setOffline(true);
    heardAt = 0; // A server on the same machine still answers, which a ping finds out at once.
  });
  addEventListener("online", () => offline && wrapper?.reconnect());
  document.addEventListener("visibilitychange", check);
  setInterval(check, 500);
}
