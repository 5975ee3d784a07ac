/** The pad's names and rules, and the worth of a point. */
/** @import { Scorekeeper } from "./scorekeeper.js" */
import { chooseRules } from "../dialogs/rule-controls.js";
import { confirmed } from "../lib/dialogs.js";
import { fill, find, make, sleep } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { shortName } from "../table/wording.js";
import { checkedNames } from "./wishes.js";

/** How long the form of names and rules stays open for a refusal. */
const PATIENCE_MS = 2000;

/** @type {(keeper: Scorekeeper, done: () => void) => void} */
export function offerSettings(keeper, done) {
  const { outbox } = keeper;
  const details = find("#pad-settings", HTMLDetailsElement);
  details.ontoggle = () => {
    if (!details.open) return;
    const shown = keeper.outlook;
    const chosen = chooseRules(shown.rules);
    fill(find("#names", HTMLElement), ...shown.players.map(nameField));
    onSubmit(find("form", HTMLFormElement, details), async (typed) => {
      const players = checkedNames(typed.getAll("player").map(String));
      if (keeper.hands.length && !(await mayRename(shown.players, players))) return;
      const posted = keeper.configure({ players, rules: chosen() }, shown);
      await Promise.race([outbox.sync(), sleep(PATIENCE_MS)]);
      const { change, refusal } = outbox.holdUp ?? {};
      if (refusal && posted && change?.id === posted) {
        outbox.takeBack(posted);
        throw new Error(refusal);
      }
      details.open = false;
      done();
    });
  };
}

/** @type {(value: string, chair: number) => HTMLElement} */
function nameField(value, chair) {
  const field = make("input", { type: "text", name: "player", value, dir: "auto", required: "" });
  field.maxLength = find("#newcomer input", HTMLInputElement).maxLength;
  return make("label", { class: "line player" }, make("span", {}, `Player ${chair + 1}`), field);
}

/** A new name takes the hands that are written under the old one. @type {(shown: string[], typed: string[]) => Promise<boolean>} */
async function mayRename(shown, typed) {
  const moves = shown.flatMap((old, chair) => {
    const name = typed[chair] ?? "";
    return name === old ? [] : [`${shortName(old)}’s hands will be ${shortName(name)}’s.`];
  });
  if (!moves.length) return true;
  return confirmed({
    title: "Is it the same person?",
    words: `${moves.join(" ")} For a different person, use “Someone comes or goes”.`,
    no: "Leave the names",
    yes: "Same person",
  });
}

/** @param {Scorekeeper} keeper */
export function offerMoney(keeper) {
  const details = find("#money", HTMLDetailsElement);
  const field = find("[name=cents]", HTMLInputElement, details);
  details.ontoggle = () => {
    if (!details.open) return;
    const shown = keeper.outlook;
    field.value = String(shown.cents || "");
    onSubmit(find("form", HTMLFormElement, details), async () => {
      const typed = field.value.trim();
      if (!/^\d{0,4}$|^10000$/.test(typed)) {
        throw new Error("Type whole cents, up to 10000: 5 for a nickel, or 100 for a dollar.");
      }
      keeper.configure({ cents: Number(typed) }, shown);
      details.open = false;
      find("#settle-up", HTMLElement).scrollIntoView({ block: "nearest" });
    });
  };
}
