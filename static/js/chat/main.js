// What has been typed or sent stays in the tab's storage until the server has answered, so that neither a
// lost connection nor the move from a room to its match loses it. Sending again is safe: see docs/chat.md.
import "./sheet.js";
import { keepOpen } from "../plain_socket.js";
import { request } from "../request.js";
import { showLines, shownLines, showPending, toEnd } from "./lines.js";
import { panel, part, stored } from "./panel.js";
import { onSend } from "./typing.js";
import { onComingIntoSight, showUnread } from "./unread.js";

const PROOFS_KEPT = 8;
const input = part("input");
const settings = input.form.dataset;
const proofs = stored("localStorage", "chat-proofs", []);
const hidden = stored("localStorage", "chat-hidden", false);
let kept = null;
let name = null;
let state = { draft: "", outbox: [], readUpTo: 0 };
let me = null;
let isReady = false;
let isBecomingGuest = false;

const newId = () => [...crypto.getRandomValues(new Uint32Array(3))].map((each) => each.toString(36).padStart(7, "0")).join("");

function update(fresh = []) {
  const arrived = new Set(shownLines().map((line) => line.client_id));
  // A line that is shown has been stored.
  state.outbox = state.outbox.filter(({ id }) => !arrived.has(id));
  showPending(state.outbox.filter((action) => action.do === "say").map(({ text }) => text));
  state.readUpTo = showUnread(state.readUpTo, fresh, me);
  kept?.set(state);
}

function explain(words, reason) {
  const refusal = part("refusal");
  refusal.hidden = !words;
  refusal.dataset.chatRefusal = reason ?? "";
  refusal.querySelector("span").textContent = words ?? "";
  refusal.querySelector("a").hidden = reason !== "muted";
  part("blocked").hidden = part("removed").hidden = true;
}

function giveBack(actions, words, reason) {
  state.outbox = state.outbox.filter((action) => !actions.includes(action));
  state.draft = input.value = [...actions.map(({ text }) => text), input.value].filter(Boolean).join(" ");
  explain(words, reason);
}

async function becomeGuest() {
  if (isBecomingGuest) return;
  isBecomingGuest = true;
  const reply = await request(settings.guest, { method: "POST", headers: { "X-CSRFToken": panel.dataset.token } }).catch(() => null);
  if (reply?.ok) {
    isReady = false;
    return socket.reconnect();
  }
  isBecomingGuest = false;
  giveBack(state.outbox, settings.failed, "no_guest");
  update();
}

function act(action) {
  explain(null);
  state.outbox.push((action = { id: newId(), ...action }));
  if (isReady && me) socket.send(action);
  else if (isReady) becomeGuest();
  update();
}

function enter(chat) {
  if (chat.name !== name) {
    // What was typed for one audience is not sent to another unasked.
    giveBack(state.outbox);
    kept?.set({ ...state, draft: "" });
    kept = stored("sessionStorage", `chat-${(name = chat.name)}`, { draft: "", outbox: [], readUpTo: 0 });
    state = kept.get();
    state.draft = input.value ||= state.draft;
  }
  if (chat.proof) proofs.set([chat.proof, ...proofs.get().filter((each) => each !== chat.proof)].slice(0, PROOFS_KEPT));
  panel.dataset.chatPlace = chat.place;
  panel.classList.toggle("hosting", chat.may_remove);
  for (const each of panel.querySelectorAll("[data-in]")) each.hidden = !each.dataset.in.includes(chat.place);
  [part("ask").hidden, part("asked").hidden] = [!chat.may_ask, !chat.has_asked];
  [part("offline").hidden, part("send").disabled] = [true, false];
  if (isReady) return;
  isReady = true;
  if (me) state.outbox.forEach(socket.send);
  else if (isBecomingGuest) giveBack(state.outbox, settings.failed, "no_guest"); // The browser keeps no cookies.
  else if (state.outbox.length) return becomeGuest();
  isBecomingGuest = false;
}

function heard(text) {
  if (!text.startsWith("{")) return explain(new DOMParser().parseFromString(text, "text/html").body.textContent);
  const frame = JSON.parse(text);
  if ("me" in frame) return (me = frame.me);
  const answered = state.outbox.find(({ id }) => id === (frame.done ?? frame.refused));
  if (answered && frame.refused) giveBack([answered], frame.words, frame.reason);
  else if (answered?.do === "say") setTimeout(forget, 1000, answered); // Its line is about to take its place.
  else if (answered) forget(answered);
  if (answered?.do === "block" && frame.done) part("blocked").hidden = false;
  if (answered?.do === "remove" && frame.done) part("removed").hidden = false;
  if (frame.chat) enter(frame.chat);
  const fresh = showLines(frame, me);
  update(frame.chat ? [] : fresh);
}

// Not before the first message, so that a reader is asked for nothing.
function offerName() {
  const link = part("name");
  link.search = new URLSearchParams({ next: location.pathname + location.search });
  link.hidden = !("nameless" in panel.dataset);
}

function forget(action) {
  state.outbox = state.outbox.filter((each) => each !== action);
  update();
}

function lost() {
  isReady = false;
  part("offline").hidden = false;
}

const address = () => `/ws/chat/${panel.dataset.chat}/?${new URLSearchParams(proofs.get().map((each) => ["proof", each]))}`;
const socket = keepOpen(address, { heard, lost });

onSend((text) => {
  if ([...text.normalize()].length > settings.length) return explain(settings.tooLong, "too_long");
  state.draft = "";
  offerName();
  act({ do: "say", text: text.normalize() });
  toEnd();
  return true;
});
input.addEventListener("input", () => {
  state.draft = input.value;
  kept?.set(state);
});
onComingIntoSight(update);
panel.addEventListener("click", ({ target }) => {
  const line = Number(target.closest("[data-line]")?.dataset.line);
  if (target.matches("[data-chat-ask]")) act({ do: "ask" });
  if (target.matches("[data-chat-admit]")) act({ do: "admit", line });
  if (target.matches("[data-chat-block]")) act({ do: "block", line });
  if (target.matches("[data-chat-remove]")) act({ do: "remove", line });
  if (target.closest("[data-chat-hide]")) hidden.set(panel.classList.toggle("hidden"));
});
// No key that is pressed here is a shortcut of the page.
panel.addEventListener("keydown", (event) => event.stopPropagation());
panel.classList.toggle("hidden", hidden.get());
