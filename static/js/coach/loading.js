// Fetches parts of the review. A failure is told, and the request is sent again until it works or is replaced.
import { request } from "../request.js";

const RETRY_MS = 1000;
const LONGEST_RETRY_MS = 8000;
const notice = document.getElementById("coach-failed");
const latest = new Map();
const failures = new Map();

const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

function tell(name, failure) {
  if (failure) failures.set(name, failure);
  else failures.delete(name);
  const [text = ""] = failures.values();
  if (notice.textContent !== text) notice.textContent = text;
  notice.hidden = !text;
}

/** Each element of the answer fills the page's element of the same id. False if it was refused, or replaced. */
export async function load(name, url, options) {
  const mine = Symbol(name);
  latest.set(name, mine);
  for (let wait = RETRY_MS; latest.get(name) === mine; wait = Math.min(2 * wait, LONGEST_RETRY_MS)) {
    const response = await request(url, options).catch(() => null);
    const html = await response?.text().catch(() => null);
    if (latest.get(name) !== mine) break;
    const answer = parsed(html ?? "");
    if (response?.ok && html) {
      for (const part of [...answer.body.children]) document.getElementById(part.id).replaceChildren(...part.childNodes);
      tell(name, null);
      return true;
    }
    // Such as a form whose token has changed with a sign-in in another tab.
    if (response?.status === 403 || response?.status === 404) {
      tell(name, notice.dataset.stale);
      break;
    }
    tell(name, answer.querySelector("[data-limit]")?.textContent ?? notice.dataset.usual);
    await pause(1000 * response?.headers.get("Retry-After") || wait);
  }
  return false;
}
