/** Entering any other result, or a paper sheet's totals. */
/** @import { Scorekeeper } from "./scorekeeper.js" */
import { announce } from "../lib/announcer.js";
import { fill, find } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { counted } from "../table/wording.js";
import { amountFields } from "./amount-fields.js";
import { playedIn } from "./outlook.js";

const dialog = find("#amounts", HTMLDialogElement);
const form = find("#amounts-form", HTMLFormElement);
const field = (/** @type {string} */ name) => find(`[name=${name}]`, HTMLInputElement, form);
const part = (/** @type {string} */ selector) => find(selector, HTMLElement, dialog);

/** It completes the entry that is under way. @type {(keeper: Scorekeeper, isPaper: boolean, done: () => void) => void} */
export function offerAmounts(keeper, isPaper, done) {
  const { entry, outlook, pad } = keeper;
  const { players, seated } = entry.deal;
  const old = entry.correcting?.was.findLast(({ scores }) => scores);
  const played = playedIn(outlook.hands);
  // A sheet can have someone who has left since.
  const people = isPaper
    ? [...players.keys()]
    : [...new Set([...seated, ...[...players.keys()].filter((one) => old?.scores?.[one])])];
  const read = amountFields(
    part("#amount-fields"),
    people.map((player) => players[player] ?? ""),
    { amounts: people.map((player) => old?.scores?.[player] ?? 0), offerShare: !isPaper },
  );
  fill(part("h2"), isPaper ? "Totals from a paper sheet" : "Any other result");
  fill(
    part("#amounts-lead"),
    "Type each amount. For a loss, also tap Minus.",
    isPaper &&
      !old &&
      played > 0 &&
      ` These are added to the ${counted(played, "hand")} on the pad.`,
  );
  fill(part("[form]"), entry.correcting ? "Save it" : "Add to the pad");
  part("#sheet-hands").hidden = field("hands").disabled = !isPaper;
  part("#is-a-hand").hidden = isPaper;
  const toPlay = (pad.round?.hands ?? 0) - played;
  field("hands").value = String(old?.hands ?? (toPlay > 0 ? toPlay : ""));
  field("dealt").checked = old ? Boolean(old.hands) : keeper.isLookingBack;
  field("note").value = old?.note ?? "";
  part(".problem").hidden = true;
  onSubmit(form, async () => {
    const amounts = read();
    const words = keeper.enterAmounts(entry, {
      scores: players.map((_, player) => amounts[people.indexOf(player)] ?? 0),
      note: field("note").value,
      hands: Number(isPaper ? field("hands").value : field("dealt").checked),
    });
    dialog.close();
    announce(`Entered: ${words}.`);
    done();
  });
  dialog.showModal();
}
