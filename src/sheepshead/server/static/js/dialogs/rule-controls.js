/** Choosing rules: the partner rule, the two presets and the house rules. */
/** @import { LooseRules } from "./rules.js" */

import { find, findAll } from "../lib/dom.js";
import { presetOf, tavernRules } from "./rules.js";

const root = find("#rule-controls", HTMLElement);
const presetNote = find("#preset-note", HTMLElement);
const inputs = [...root.querySelectorAll("input")].filter(isRuleControl);
const houseInputs = inputs.filter((input) => input.closest("#house-rules"));
/** @type {LooseRules} */
const STANDARD = JSON.parse(root.dataset.standard ?? "{}");
/** @type {LooseRules} */
let shown = {};

/** @param {HTMLInputElement} input */
export function isRuleControl(input) {
  return ["partner", "preset"].includes(input.name) || input.closest("#house-rules") !== null;
}

/** @param {LooseRules} rules */
export function showRuleControls(rules) {
  shown = Object.fromEntries(
    Object.entries(rules).filter(([name, value]) => name !== "seats" && value !== STANDARD[name]),
  );
  const withTavern = Object.entries(tavernRules()).every(([name, value]) => shown[name] === value);
  /** @type {LooseRules} */
  const values = { ...STANDARD, ...shown, preset: withTavern ? "tavern" : presetOf(shown) };
  for (const input of inputs) input.checked = input.value === String(values[input.name]);
  for (const option of findAll("[data-only-with]", root)) {
    option.hidden = !option.dataset.onlyWith?.includes(String(rules.partner));
  }
  presetNote.textContent = "";
}

/**
 * Shows what a control changes, and gives just that.
 * @param {HTMLInputElement} control
 * @returns {LooseRules}
 */
export function changeRules(control) {
  const { name, value, checked } = control;
  const before = housePicks();
  const preset = value === "tavern" ? tavernRules() : STANDARD;
  const single = { [name]: checked ? value === "true" || value : STANDARD[name] };
  const changes = name === "preset" ? preset : single;
  showRuleControls({ ...shown, ...changes });
  if (name === "preset") presetNote.textContent = difference(before, housePicks());
  return changes;
}

/**
 * For a form that sends all of the rules at once.
 * @param {LooseRules} rules to start from
 * @returns {() => LooseRules} gives those that are chosen now
 */
export function chooseRules(rules) {
  showRuleControls(rules);
  root.onchange = ({ target }) => target instanceof HTMLInputElement && changeRules(target);
  return () => ({ ...shown, seats: rules.seats });
}

/** The names of the house rules that are on, and that matter under this partner rule. */
function housePicks() {
  return houseInputs
    .filter((input) => input.name in shown && input.value === String(shown[input.name]))
    .filter((input) => !input.closest("label")?.hidden)
    .map((input) => input.closest("label")?.querySelector("strong")?.textContent ?? "");
}

/** @type {(before: string[], after: string[]) => string} */
function difference(before, after) {
  const lists = {
    "Turned on": after.filter((rule) => !before.includes(rule)),
    "Turned off": before.filter((rule) => !after.includes(rule)),
    "Still on": after.filter((rule) => before.includes(rule)),
  };
  return Object.entries(lists)
    .filter(([, rules]) => rules.length)
    .map(([what, rules]) => `${what}: ${rules.join("; ")}.`)
    .join(" ");
}
