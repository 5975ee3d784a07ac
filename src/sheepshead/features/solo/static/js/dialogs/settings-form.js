/** The form of settings. Each change is saved as it is made, and nothing else is sent with it. */
/** @import { NewSettings, Profile } from "#api" */

import { find, findAll } from "../lib/dom.js";
import { FIVE, numberWord, sizeAsSettings, sizeOf } from "../lib/table-size.js";
import { changeRules, isRuleControl, showRuleControls } from "./rule-controls.js";

const form = find("#settings-form", HTMLFormElement);
const lengthProblem = find("#length-problem", HTMLElement);
const oneTapNote = find("#one-tap-note", HTMLElement);
const count = find("[name=count]", HTMLInputElement, form);
const unit = find("[name=unit]", HTMLSelectElement, form);
const forced = find("[name=play_forced_cards]", HTMLInputElement, form);
const sizeNote = find("#size-note", HTMLElement);
const startResized = find("#start-resized", HTMLElement);
const NEXT_DEAL = "from the next deal";
const fromTheNextDeal = findAll("legend small", form).filter(
  ({ textContent }) => textContent === NEXT_DEAL,
);
let touched = false;
/** The players in the game on the table, or 0 if their number can still change. */
let fixedSize = 0;

/** @type {(profile: Profile, sizeOfThisGame: number) => void} */
export function startAfresh(profile, sizeOfThisGame) {
  touched = false;
  fixedSize = sizeOfThisGame;
  refreshSettings(profile);
  oneTapNote.textContent = "";
  checkLength();
}

/** Says for which games the rules and bots are chosen. @param {boolean} forNextDeal */
export function sayWhenTheyApply(forNextDeal) {
  for (const when of fromTheNextDeal) {
    when.textContent = forNextDeal ? NEXT_DEAL : "for your own games";
  }
}

/** Whatever was chosen before the page was put aside may since have been changed elsewhere. */
export function forgetTouches() {
  touched = false;
}

/** Another tab may have saved something, but what the player has just chosen here stands. @param {Profile} profile */
export function refreshSettings(profile) {
  if (touched) return;
  showRuleControls({ partner: "called-ace", ...profile.rules });
  explainSize(sizeOf(profile));
  /** @type {Record<string, unknown>} */
  const values = { ...profile, size: sizeOf(profile) };
  for (const input of form.querySelectorAll("input")) {
    if (!(input.name in values)) continue;
    if (input.type === "text") input.value = String(values[input.name]);
    else input.checked = input.value === String(values[input.name]);
  }
  unit.value = profile.length.hands ? "hands" : "points";
  count.value = String(profile.length.hands ?? profile.length.points);
}

/** @param {(changes: Partial<NewSettings>) => unknown} save */
export function onChange(save) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    touched = true;
  });
  form.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
    const changes = changeMadeBy(target);
    if (changes) save(changes);
  });
  for (const jump of findAll("[data-jump]")) {
    const heading = find(`#${jump.dataset.jump}`, HTMLElement);
    jump.addEventListener("click", () => {
      heading.focus();
      heading.scrollIntoView();
    });
  }
}

/** Empty if nothing is wrong with it. */
export const whatIsWrongWithTheLength = () => (checkLength() ? "" : lengthProblem.textContent);

export function goToTheLength() {
  count.focus();
  lengthProblem.scrollIntoView({ block: "center" });
}

/** @param {number} size */
function explainSize(size) {
  const differs = fixedSize > 0 && size !== fixedSize;
  const sentences = [
    size < FIVE && "The picker plays alone, so there is no partner.",
    size > FIVE && "Five play each hand, and you take turns to sit out.",
    differs && `This game stays at ${numberWord(fixedSize)}.`,
  ];
  sizeNote.textContent = sentences.filter(Boolean).join(" ");
  startResized.textContent = `Start a game for ${numberWord(size)}`;
  startResized.hidden = !differs;
}

function checkLength() {
  const { valid } = count.validity;
  lengthProblem.textContent = `A game is a whole number of ${unit.value}, from 1 to ${count.max}.`;
  lengthProblem.hidden = valid;
  count.setAttribute("aria-invalid", String(!valid));
  return valid;
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @returns {Record<string, unknown> | null}
 */
function changeMadeBy(control) {
  if (control === count || control instanceof HTMLSelectElement) {
    return checkLength() ? { length: { [unit.value]: Number(count.value) } } : null;
  }
  if (isRuleControl(control)) return { rule_changes: changeRules(control) };
  if (control.name === "size") {
    explainSize(Number(control.value));
    return sizeAsSettings(Number(control.value));
  }
  if (control.name === "one_tap") {
    const brings = control.checked && !forced.checked;
    oneTapNote.textContent = brings
      ? "Forced cards now play themselves too. Untick that if you like."
      : "";
    forced.checked ||= brings;
    if (brings) return { one_tap: true, play_forced_cards: true };
  }
  return { [control.name]: control.type === "checkbox" ? control.checked : control.value };
}
