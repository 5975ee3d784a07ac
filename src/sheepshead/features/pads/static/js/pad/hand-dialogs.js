/** Going back to an earlier hand: to correct it, to remove it, or to put a forgotten one before it. */
/** @import { PadHand } from "#api" */
/** @import { Scorekeeper } from "./scorekeeper.js" */
import { confirmed } from "../lib/dialogs.js";
import { fill, find, make } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { offerAmounts } from "./amounts-dialog.js";
import { called, countsAs, nameOf, titled } from "./hand-names.js";

/** @type {(keeper: Scorekeeper, hand: PadHand, done: () => void) => void} */
export function offerChange(keeper, hand, done) {
  const dialog = find("#change", HTMLDialogElement);
  fill(find("h2", HTMLElement, dialog), titled(hand));
  fill(find("p", HTMLElement, dialog), `${hand.story}.`);
  dialog.returnValue = "";
  dialog.onclose = async () => {
    if (dialog.returnValue === "again") {
      keeper.beginCorrecting(hand);
      if (hand.kind === "other") offerAmounts(keeper, hand.hands > 1, done);
    } else if (dialog.returnValue === "remove" && (await mayRemove(hand))) keeper.remove(hand);
    else return;
    done();
  };
  dialog.showModal();
}

/** @param {PadHand} hand */
function mayRemove(hand) {
  const words = `${hand.story}. Its scores come off the totals.`;
  return confirmed({ title: `Remove ${called(hand)}?`, words, no: "Keep it", yes: "Remove" });
}

/** @type {(keeper: Scorekeeper, done: () => void) => void} */
export function offerForgotten(keeper, done) {
  const dialog = find("#forgotten", HTMLDialogElement);
  const form = find("#forgotten-form", HTMLFormElement);
  let earlier = 0;
  const options = keeper.hands.map(({ id, words, facts }) => {
    const name = nameOf(facts, earlier);
    earlier += countsAs(facts);
    const radio = make("input", { type: "radio", name: "before", value: id, required: "" });
    const text = [make("strong", {}, `Before ${name}`), " ", make("small", {}, words)];
    return make("label", { class: "option" }, radio, make("span", {}, ...text));
  });
  fill(find("#places", HTMLElement), ...options.reverse());
  find(".problem", HTMLElement, form).hidden = true;
  onSubmit(form, async (chosen) => {
    keeper.beginForgotten(String(chosen.get("before")));
    dialog.close();
    done();
  });
  dialog.showModal();
}
