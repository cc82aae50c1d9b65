// What htmx's socket lacks: a heartbeat, quick retries, and no clicks kept for later.
const PING_MS = 3000;
const SILENCE_MS = 7000;

export function keepConnected(element, onChange) {
  let socket = null;
  let heardAt = Date.now();
  let open = false;

  function setOpen(value) {
    open = value;
    heardAt = Date.now();
    onChange(open);
  }

  function check() {
    if (!open) return;
    if (Date.now() - heardAt > SILENCE_MS) {
      setOpen(false);
      socket.reconnect();
    } else {
      socket.sendImmediately('{"do":"ping"}');
    }
  }

  htmx.config.wsReconnectDelay = (retries) => Math.min(250 * 2 ** retries, 2000) * (0.5 + Math.random());
  element.addEventListener("htmx:wsOpen", (event) => {
    socket = event.detail.socketWrapper;
    setOpen(true);
  });
  element.addEventListener("htmx:wsClose", () => setOpen(false));
  element.addEventListener("htmx:wsBeforeMessage", () => (heardAt = Date.now()));
  element.addEventListener("htmx:wsConfigSend", (event) => {
    if (socket && !open) return event.preventDefault();
    // htmx forgets which button was clicked as soon as that loses the focus.
    const { name, value } = event.detail.triggeringEvent.submitter;
    event.detail.messageBody = JSON.stringify({ ...event.detail.parameters, [name]: value });
  });
  setInterval(check, PING_MS);
}
