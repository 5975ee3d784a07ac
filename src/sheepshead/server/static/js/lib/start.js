/** What every page with a table does first. */
import { sendSettings } from "../net/unsent-settings.js";
import { showFailure, showRefusedSetting } from "./banner.js";
import { closeDialogsFromOutside } from "./dialogs.js";
import { watchLinks } from "./links.js";
import { guardTaps } from "./tap-guard.js";

/**
 * A function, since older Safari mishandles `await` at the top of a module.
 * @param {() => Promise<unknown>} open fetches what the page needs, and draws it
 */
export function startPage(open) {
  if (document.documentElement.dataset.start === "too-old") return;
  guardTaps();
  watchLinks(showFailure);
  closeDialogsFromOutside();
  // A kept page must not wait for a signal.
  ("kept" in document.documentElement.dataset ? Promise.resolve() : sendSettings())
    .catch(showRefusedSetting)
    .then(open)
    .catch((error) => {
      pageIsReady();
      showFailure(error);
    });
}

/** Takes away the words that stand in for the page while it loads. */
export function pageIsReady() {
  document.documentElement.dataset.start = "done";
}
