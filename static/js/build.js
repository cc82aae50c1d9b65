// The build on a loadout page. It adds up the purse, and asks the server whether the rest is allowed.
import { request } from "./request.js";

const form = document.querySelector("form.picks");
const all = (selector) => [...form.querySelectorAll(selector)];
const one = (selector) => form.querySelector(selector);
const gameFormat = () => form.dataset.format ?? form.elements.format.value;
const wareOf = (item) => one(`[data-add="${CSS.escape(item)}"]`);

// A format without builds hides the last one shown, which is still sent so that it is remembered.
function showKit() {
  const kits = all("[data-kit]");
  const [earlierFormat, earlierChampion] = one("[data-kit]:enabled")?.dataset.kit.split(" ") ?? [];
  const champion = form.elements.champion.value;
  const inFormat = (selector) => one(`${selector} [data-kit^="${CSS.escape(gameFormat())} "]`);
  one("[data-builds]").hidden = !inFormat("[data-builds]");
  one("[data-starters]").hidden = Boolean(inFormat("[data-builds]"));
  one("[data-skills]").hidden = !inFormat("[data-skills]");
  const shown = `${inFormat("") ? gameFormat() : earlierFormat} ${champion}`;
  for (const kit of kits) kit.hidden = kit.disabled = kit.dataset.kit !== shown;
  const builds = all('[name="build"]:enabled');
  if (builds.length && !builds.some((each) => each.checked)) {
    const earlier = champion === earlierChampion && one('[name="build"]:checked')?.value;
    (builds.find((each) => each.value === earlier) ?? builds[0]).checked = true;
  }
}

function showPurse() {
  const spent = all('[name="items"]').reduce((sum, { value }) => sum + Number(wareOf(value).dataset.price), 0);
  const left = Number(one("[data-purse]:enabled")?.dataset.purse ?? 0) - spent;
  one("[data-gold-left]").textContent = left;
  for (const ware of all("[data-add]")) ware.ariaDisabled = String(Number(ware.dataset.price) > left);
}

function pack(item) {
  const ware = wareOf(item);
  if (!ware) return;
  const button = Object.assign(document.createElement("button"), { type: "button" });
  button.title = button.ariaLabel = ware.querySelector("b").textContent;
  button.append(ware.querySelector(".item-icon").cloneNode(true));
  const slot = document.createElement("span");
  slot.append(button, Object.assign(document.createElement("input"), { type: "hidden", name: "items", value: item }));
  one("[data-bag]").append(slot);
}

let asked = "";
async function check() {
  const data = new FormData(form);
  const query = new URLSearchParams([...data].filter(([name]) => ["champion", "build", "items", "skills"].includes(name)));
  query.set("format", gameFormat());
  if (asked === String(query)) return;
  asked = String(query);
  const faults = await request(`${form.dataset.check}?${query}`)
    .then((reply) => reply.json())
    .catch(() => null);
  if (asked !== String(query)) return;
  if (!faults) asked = "";
  for (const place of all("[data-fault]")) place.textContent = faults?.[place.dataset.fault]?.join(" ") ?? "";
}

function show() {
  showKit();
  showPurse();
}

if (form) {
  for (const sent of all('[name="items"]')) {
    sent.remove();
    pack(sent.value);
  }
  form.addEventListener("click", ({ target }) => {
    const ware = target.closest('[data-add][aria-disabled="false"]');
    const packed = target.closest("[data-bag] > span");
    if (ware) pack(ware.dataset.add);
    packed?.remove();
    if (ware || packed) form.dispatchEvent(new Event("change"));
  });
  form.addEventListener("change", ({ target }) => {
    show();
    // On a phone the shop opens below the screen's edge.
    if (target.value === "(own)") target.closest("[data-kit]").scrollIntoView();
    const isFaulty = all("[data-fault]").some((each) => each.textContent);
    if (isFaulty || target.name === "skills" || one('[value="(own)"]:checked')) check();
  });
  // Going back restores the form's picks without a change event.
  addEventListener("pageshow", show);
  show();
}
