/** Asks what only the person can say about a change. It stays until one tab or another answers. */
/** @import { Outbox } from "./outbox.js" */
import { openDialog } from "../lib/dialogs.js";
import { fill, find, make } from "../lib/dom.js";
import { holdOff, isHeldOff } from "./hold-off.js";

const dialog = find("#doubt", HTMLDialogElement);
let drawn = "";

/** @param {Outbox} outbox */
export function showDoubt(outbox) {
  const asked = outbox.holdUp;
  if (!asked?.doubt) return dialog.close();
  if (!dialog.open && openDialog()) return;
  const facts = JSON.stringify(asked);
  if (dialog.open && facts === drawn) return;
  drawn = facts;
  const { question } = asked.doubt;
  fill(find("h2", HTMLElement, dialog), question.title);
  const lines = question.lines.map(([whose, words]) =>
    make("p", {}, make("strong", {}, `${whose}:`), ` ${words}`),
  );
  fill(find(".dialog-body", HTMLElement, dialog), ...lines);
  for (const value of /** @type {const} */ (["no", "yes"])) {
    const button = find(`[value=${value}]`, HTMLElement, dialog);
    fill(button, question[value]);
    holdOff(button);
    button.onclick = (event) => {
      event.preventDefault();
      if (!isHeldOff(button)) outbox.answer(asked, value === "yes");
    };
  }
  if (!dialog.open) dialog.showModal();
}
