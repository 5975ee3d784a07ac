/** Table talk: the list of phrases. */
/** @import { TableView } from "#api" */
import { find, findAll } from "../lib/dom.js";
import { talkIsMuted } from "../lib/preferences.js";

const dialog = find("#talk", HTMLDialogElement);

/** @type {(view: TableView, say: (phrase: string) => void) => void} */
export function offerTalk(view, say) {
  for (const button of findAll("[data-phrase]", dialog)) {
    button.hidden = "betweenHands" in button.dataset && !view.result;
    button.onclick = () => {
      dialog.close();
      say(button.dataset.phrase ?? "");
    };
  }
  find("input", HTMLInputElement, dialog).checked = talkIsMuted();
  dialog.showModal();
}
