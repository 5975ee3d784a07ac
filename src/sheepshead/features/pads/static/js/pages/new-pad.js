/** Starting a score pad. The names and rules are remembered for the next one. */
import { chooseRules } from "../dialogs/rule-controls.js";
import { find, findAll } from "../lib/dom.js";
import { leaveFor, onSubmit } from "../lib/forms.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { ANY_PARTNER, FIVE } from "../lib/table-size.js";
import { ask } from "../net/api.js";
import { lastPad } from "../pad/last-pad.js";

const form = find("#new-pad", HTMLFormElement);
const fields = [...form.querySelectorAll("input")].filter(({ name }) => name === "player");
const club = form.dataset.club ?? "";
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

startPage(async () => {
  const last = lastPad.read(club);
  const rules = JSON.parse(form.dataset.rules ?? "null") ?? last?.rules;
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
    const { id } = await ask("/api/pads", {
      players: typed(),
      rules: chosen(),
      club: club || null,
    });
    await leaveFor(`/pad/${id}`);
  });
  pageIsReady();
});
