/** The Settings dialog, at a table. */
/** @import { NewSettings, Profile } from "#api" */

import { messageOf, showNotice, showRefusedSetting } from "../lib/banner.js";
import { find } from "../lib/dom.js";
import { goToTheLength, onChange, startAfresh, whatIsWrongWithTheLength } from "./settings-form.js";

const dialog = find("#settings", HTMLDialogElement);
const problem = find("#settings > .problem", HTMLElement);

/** @type {(profile: Profile, sizeOfThisGame: number) => void} */
export function showSettings(profile, sizeOfThisGame) {
  startAfresh(profile, sizeOfThisGame);
  problem.hidden = true;
  dialog.showModal();
}

/** @param {(changes: Partial<NewSettings>) => Promise<void>} save */
export function onSettingsChange(save) {
  onChange((changes) => {
    problem.hidden = true;
    save(changes).catch(showRefusal);
  });
  find("[method=dialog]", HTMLFormElement, dialog).addEventListener("submit", (done) => {
    if (!whatIsWrongWithTheLength()) return;
    done.preventDefault();
    goToTheLength();
  });
  dialog.addEventListener("close", () => {
    const wrong = whatIsWrongWithTheLength();
    if (wrong) showNotice(`The length was not changed. ${wrong}`);
  });
}

/** @param {unknown} error */
function showRefusal(error) {
  if (!dialog.open) return showRefusedSetting(error);
  problem.textContent = messageOf(error);
  problem.hidden = false;
}
