/** Naming the rules in force. The sentences for them are in the page. */
/** @import { TableView } from "#api" */
import { pip } from "../lib/cards.js";
import { fill, find, findAll, make } from "../lib/dom.js";
import { hasPartners, numberWord } from "../lib/table-size.js";
import { counted } from "../table/wording.js";

/** @typedef {Record<string, string | boolean | number | undefined>} LooseRules */

/** @returns {LooseRules} */
export function tavernRules() {
  return JSON.parse(find("#rule-controls", HTMLElement).dataset.tavern ?? "{}");
}

/** The house rules that matter under the partner rule, as text. @param {LooseRules} rules */
function inForce(rules) {
  const partner = hasPartners(rules) && rules.partner;
  const idle = findAll(`[data-only-with]:not([data-only-with~="${partner}"]) input`);
  return Object.entries(rules)
    .filter(
      ([name]) =>
        !["partner", "seats"].includes(name) &&
        !idle.some((box) => box.getAttribute("name") === name),
    )
    .map(([name, value]) => `${name}=${value}`)
    .sort();
}

/** @param {LooseRules} rules */
export function presetOf(rules) {
  const house = inForce(rules).join();
  if (house === inForce({ ...tavernRules(), partner: rules.partner, seats: rules.seats }).join())
    return "tavern";
  return house ? "house" : "standard";
}

/** Two short lines: the preset, and the partner rule. @param {TableView["rules"]} rules */
export function rulesInShort(rules) {
  const preset = { standard: "Standard", tavern: "Tavern", house: "House" }[presetOf(rules)];
  if (!hasPartners(rules)) return [`${preset} rules\n`, `for ${numberWord(Number(rules.seats))}`];
  const jack = make(
    "span",
    { role: "img", "aria-label": "Jack of Diamonds" },
    "Jack of ",
    pip("JD"),
  );
  return [`${preset} rules\n`, rules.partner === "called-ace" ? "Called Ace" : jack];
}

/** @param {TableView} view */
export function showRules({ rules, next_rules, length, players }) {
  const dialog = find("#rules", HTMLDialogElement);
  const chosen = [
    `size=${players.length}`,
    hasPartners(rules) && `partner=${rules.partner}`,
    `all_pass=${rules.all_pass ?? "leaster"}`,
    ...inForce(rules),
  ];
  for (const item of findAll("[data-rule]", dialog)) {
    item.hidden = !chosen.includes(`${item.dataset.rule}=${item.dataset.value}`);
  }
  fill(
    find(".length", HTMLElement, dialog),
    length.hands
      ? `The highest score after ${counted(length.hands, "hand")} wins.`
      : `The first to ${counted(length.points ?? 0, "point")} wins. If the lead is tied, play goes on.`,
  );
  find(".coming", HTMLElement, dialog).hidden =
    JSON.stringify(rules) === JSON.stringify(next_rules);
  dialog.showModal();
}
