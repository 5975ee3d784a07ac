/** What all dialogs share. */
import { fill, find } from "./dom.js";

export const openDialog = () => [...document.querySelectorAll("dialog[open]")].at(-1);

/** The `close` event comes a frame late, and there is none for opening. @param {() => void} listener */
export function onDialogChange(listener) {
  new MutationObserver((changes) => {
    if (changes.some(({ target }) => target instanceof HTMLDialogElement)) listener();
  }).observe(document.body, { subtree: true, attributeFilter: ["open"] });
}

const FINGER_PX = 42;

/** It waits for the whole tap, which would otherwise end on whatever lay under the dialog. */
export function closeDialogsFromOutside() {
  /** @type {PointerEvent | undefined} */
  let last;
  addEventListener("pointerdown", (event) => {
    last = event;
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    let beganOutside = false;
    dialog.addEventListener("pointerdown", ({ target, x, y }) => {
      // However slowly it comes, a second tap on what opened the dialog does not close it.
      const again =
        last && last.target !== dialog && Math.hypot(x - last.x, y - last.y) < FINGER_PX;
      beganOutside = target === dialog && !again;
    });
    dialog.addEventListener("click", ({ target }) => {
      if (beganOutside && target === dialog) dialog.close();
    });
  }
}

/**
 * Asks before something that cannot be taken back.
 * @param {{title: string, words: string, no: string, yes: string, mustAnswer?: boolean}} question
 *   with `mustAnswer`, closing the dialog is no answer, and it asks again
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, words, no, yes, mustAnswer }) {
  const dialog = find("#confirm", HTMLDialogElement);
  const texts = { h2: title, p: words, "[value=no]": no, "[value=yes]": yes };
  for (const [selector, text] of Object.entries(texts)) {
    fill(find(selector, HTMLElement, dialog), text);
  }
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      if (mustAnswer && !dialog.returnValue) dialog.showModal();
      else resolve(dialog.returnValue === "yes");
    };
  });
}
