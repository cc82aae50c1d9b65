// Switches apply at once and are saved in the background. One that cannot be saved goes back.
import { request } from "./request.js";

const stateOf = (on) => (on ? "on" : "off");
// One at a time: they must arrive in order, and a visitor's first save makes the guest that the next needs.
let saving = Promise.resolve();

function apply(input) {
  if (input.hasAttribute("data-preference")) {
    document.documentElement.setAttribute(`data-${input.name}`, stateOf(input.checked));
  }
}

async function save(input, on) {
  const { form } = input;
  const body = new URLSearchParams({
    csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value,
    [input.name]: stateOf(on),
  });
  const reply = await request(form.action, { method: "POST", body, keepalive: true }).catch(() => null);
  const failure = form.querySelector("[data-not-saved]");
  failure.hidden = Boolean(reply?.ok);
  if (reply?.ok) {
    input.defaultChecked = on;
  } else {
    input.checked = input.defaultChecked;
    apply(input);
    failure.scrollIntoView({ block: "nearest" });
  }
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches("form[data-switches] input")) return;
  const on = target.checked;
  apply(target);
  saving = saving.then(() => save(target, on));
});
