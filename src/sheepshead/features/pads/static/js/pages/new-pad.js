/** Starting a score pad. The names and rules are remembered for the next one. */
/** @import { KnownClub, Start } from "../pad/kept-pads.js" */
import { chooseRules } from "../dialogs/rule-controls.js";
import { find, findAll } from "../lib/dom.js";
import { leaveFor, onSubmit } from "../lib/forms.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { ANY_PARTNER, FIVE } from "../lib/table-size.js";
import { ask, Refused } from "../net/api.js";
import { forgetIfErased } from "../offline/forgetting.js";
import { ChangeStore } from "../pad/change-store.js";
import { addressOf, listKeptPads, offerKnownClubs } from "../pad/kept-list.js";
import { newPadId } from "../pad/kept-pads.js";
import { lastPad } from "../pad/last-pad.js";
import { checkedNames } from "../pad/wishes.js";

const form = find("#new-pad", HTMLFormElement);
const fields = [...form.querySelectorAll("input")].filter(({ name }) => name === "player");
const store = new ChangeStore();
const isKept = "kept" in document.documentElement.dataset;
/** @type {KnownClub[]} */
const clubs = isKept ? store.pads.clubs : JSON.parse(form.dataset.clubs ?? "[]");
const known = clubs.find(({ id }) => id === new URLSearchParams(location.search).get("club"));
const club = known?.id ?? "";
const inUse = () => fields.filter((field) => !field.disabled);
const typed = () => inUse().map((field) => field.value);

/** @param {number} size */
function showFields(size) {
  find(`[name=size][value="${size}"]`, HTMLInputElement, form).checked = true;
  for (const [place, field] of fields.entries()) {
    field.disabled = place >= size;
    field.closest("label")?.toggleAttribute("hidden", field.disabled);
  }
  for (const member of findAll("[data-member]")) {
    member.toggleAttribute("disabled", typed().includes(member.textContent ?? ""));
  }
}

/** It goes in the first empty place, or makes one. @param {string} name */
function seat(name) {
  const field = inUse().find(({ value }) => !value.trim()) ?? fields[inUse().length];
  if (!field) return;
  field.value = name;
  showFields(Math.max(inUse().length, fields.indexOf(field) + 1));
}

/** On the server, or else on the phone, if its page would open with no signal. @param {Start} start */
async function make(start) {
  // Only the server can say no, so it is asked first, unless it has just failed to answer.
  if (isKept && store.pads.start(start)) return;
  try {
    await forgetIfErased();
    // A guest's cookie must not come with a reply that may be lost.
    await ask("/api/me", {}, { tries: 1 });
    await ask("/api/pads", start, { tries: 1 });
  } catch (error) {
    if (error instanceof Refused) throw error;
    if (navigator.serviceWorker?.controller && store.pads.start(start)) return;
    await ask("/api/me", {});
    await ask("/api/pads", start);
  }
}

startPage(async () => {
  if (isKept) offerKnownClubs(form, clubs, known);
  else store.pads.clubs = clubs;
  listKeptPads(store, !isKept);
  const last = lastPad.read(club);
  const rules = known?.rules ?? last?.rules;
  const chosen = chooseRules({ ...ANY_PARTNER, ...rules, seats: undefined });
  for (const [place, field] of fields.entries()) field.value = last?.names[place] ?? "";
  showFields(last?.names.length ?? FIVE);

  form.addEventListener("change", ({ target }) => {
    const size = Number(new FormData(form).get("size"));
    showFields(size);
    if (!(target instanceof HTMLSelectElement)) return;
    if (typed().some(Boolean)) lastPad.write(target.value, { names: typed(), rules: chosen() });
    location.replace(`/pad?club=${target.value}`);
  });
  for (const member of findAll("[data-member]")) {
    member.onclick = () => seat(member.textContent ?? "");
  }
  find("#clear-names", HTMLElement).onclick = () => {
    for (const field of fields) field.value = "";
    showFields(inUse().length);
  };
  onSubmit(form, async () => {
    lastPad.write(club, { names: typed(), rules: chosen() });
    const players = checkedNames(typed());
    const rules = /** @type {Start["rules"]} */ (chosen());
    const start = { id: newPadId(), players, rules, club: club || null };
    await make(start);
    await leaveFor(addressOf(start.id, store));
  });
  pageIsReady();
});
