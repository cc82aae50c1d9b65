// Saves a form in the background whenever it changes, and says so while that fails.
import { request } from "./request.js";

const RETRY_MS = 2000;

export function saveOnChange(form, read = () => new FormData(form)) {
  let changed = false;
  let saving = false;
  form.addEventListener("change", async () => {
    changed = true;
    // One request at a time, so that the last change is the last to arrive.
    if (saving) return;
    saving = true;
    while (changed) {
      changed = false;
      const body = new URLSearchParams(read());
      const reply = await request(form.action, { method: "POST", body, redirect: "manual", keepalive: true }).catch(() => null);
      // The form comes back as a page when the server refuses it, which trying again would not change.
      const refusal = form.querySelector("[data-refused]");
      if (refusal) refusal.hidden = !reply?.ok;
      const answered = reply?.type === "opaqueredirect" || Boolean(refusal && reply?.ok);
      form.querySelector("[data-not-saved]").hidden = answered;
      if (!answered) {
        changed = true;
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
    saving = false;
  });
}
