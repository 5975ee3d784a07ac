/** What each button of a night's page does, by its `data-do`. */
import { copyFrom } from "../friends/copy-link.js";
import { confirmed } from "../lib/dialogs.js";
import { find, findAll } from "../lib/dom.js";
import { Refused } from "../net/api.js";
import { askForTotals } from "./paper-totals.js";
import { shown, showTheStep, tell } from "./this-night.js";

const door = () => find("#door", HTMLDetailsElement);

/**
 * The server holds back while a table is still playing, and says which.
 * @type {(route: string, body: object, title: string, yes: string) => Promise<void>}
 */
async function insist(route, body, title, yes) {
  try {
    await tell(route, body);
  } catch (error) {
    if (!(error instanceof Refused && error.code === "stale")) throw error;
    if (await confirmed({ title, words: error.message, no: "Wait", yes })) {
      await tell(route, { ...body, anyway: true });
    }
  }
}

/** It names the round, so that a second tap, or a second phone, cannot draw one more. */
async function draw(/** @type {number} */ round, extra = false) {
  await insist("rounds", { round, extra }, `Draw round ${round} now?`, "Draw it now");
  door().open = false;
}

/** @type {(route: string, body: object, title: string, words: string, yes: string) => Promise<unknown>} */
const ifSure = async (route, body, title, words, yes) =>
  (await confirmed({ title, words, no: "Not now", yes })) && tell(route, body);

const OLD_SHEETS = "If you have printed this round, you will need to print it again.";

/**
 * Each changes the night. It is given the round that the page showed when it was tapped.
 * @type {Record<string, (at: {round: number, version: number, key?: string}) => Promise<unknown>>}
 */
export const CHANGES = {
  coming: () => tell("coming", { coming: true }),
  "not-coming": () => tell("coming", { coming: false }),
  draw: ({ round }) => draw(round + 1),
  "draw-extra": ({ round }) => draw(round + 1, true),
  redraw: ({ round, version }) =>
    ifSure(
      `rounds/${round}/redraw`,
      { version },
      `Draw round ${round} again?`,
      `Everyone who is here gets a new seat. ${OLD_SHEETS}`,
      "Yes, draw again",
    ),
  "take-back": ({ round, version }) =>
    ifSure(
      `rounds/${round}/remove`,
      { version },
      `Take back round ${round}?`,
      `Its seating goes, and everyone stays signed in. ${OLD_SHEETS}`,
      "Take it back",
    ),
  unpin: ({ key }) => tell("pin", { person: key, table: null }),
  together({ key = "" }) {
    const [person, other] = key.split(" ");
    return tell("apart", { person, other, apart: false });
  },
  end: () => insist("settings", { ended: true }, "End the night now?", "End it now"),
  reopen: () => tell("settings", { ended: false }),
  hold: () => tell("settings", { cancelled: false }),
  "call-off": () =>
    ifSure(
      "settings",
      { cancelled: true },
      "Call off this night?",
      "Members will see that it is off. If it repeats, the later nights go ahead.",
      "Call it off",
    ),
  "new-board": () =>
    ifSure("board", {}, "Make a new link?", "The board’s old link will show nothing.", "Make it"),
};

/** Each only shows something. @type {Record<string, () => void>} */
export const SIGHTS = {
  door() {
    door().open = true;
    door().scrollIntoView();
    find("summary", HTMLElement, door()).focus();
  },
  "close-door"() {
    door().open = false;
    showTheStep();
  },
  paper() {
    const [only, ...others] = findAll("#paper-tables button");
    if (only && !others.length) askForTotals(JSON.parse(only.dataset.sheet ?? ""));
    else find("#which-table", HTMLDialogElement).showModal();
  },
  share() {
    const text = shown().summary ?? "";
    // It also rejects when the sheet is closed.
    if ("share" in navigator) return void navigator.share({ text }).catch(() => {});
    const dialog = find("#result", HTMLDialogElement);
    const box = find("textarea", HTMLTextAreaElement, dialog);
    const copy = find(".dialog-body button", HTMLElement, dialog);
    box.value = text;
    copy.onclick = () => copyFrom(box, copy);
    dialog.showModal();
  },
};
