/** A score pad. The server does the sums; this keeps what is entered until the server has it. */
/** @import { PadHand } from "#api" */
import { chooseRules } from "../dialogs/rule-controls.js";
import { copyFrom } from "../friends/copy-link.js";
import { offerLinkAndCode } from "../friends/qr-code.js";
import { confirmed, onDialogChange } from "../lib/dialogs.js";
import { fill, find, make, sleep } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { keepLooking } from "../lib/poll.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { ask } from "../net/api.js";
import { ChangeStore } from "../pad/change-store.js";
import { showDoubt } from "../pad/doubt-dialog.js";
import { drawEntry } from "../pad/entry.js";
import { lastPad } from "../pad/last-pad.js";
import { Scorekeeper } from "../pad/scorekeeper.js";
import { drawSheet } from "../pad/sheet.js";
import { WaitingList } from "../pad/waiting-list.js";
import { shortName } from "../table/wording.js";

const LOOK_MS = 3000;
/** How long the form of names and rules stays open for a refusal. */
const PATIENCE_MS = 2000;
const id = location.pathname.split("/")[2] ?? "";
const part = (/** @type {string} */ name) => find(`#${name}`, HTMLElement);
const summary = find("#summary", HTMLTextAreaElement);
const store = new ChangeStore();
const keeper = new Scorekeeper(id, store, JSON.parse(part("pad").dataset.terms ?? "[]"));
const { outbox } = keeper;
const waitingList = new WaitingList(part("unsent"), outbox, store);

function show() {
  const { pad, isOver } = keeper;
  const { waiting } = outbox;
  const marks = waiting.flatMap(({ edit, takenBack }) =>
    !takenBack && (edit.kind === "correct" || edit.kind === "remove")
      ? [[edit.hand.id, edit.kind]]
      : [],
  );
  drawSheet(pad, Object.fromEntries(marks), offerChange);
  if (summary.value !== pad.summary) summary.value = pad.summary;
  summary.rows = pad.players.length + 5;
  // The summary would leave out what waits.
  for (const name of ["summary", "copy-summary"]) part(name).hidden = waiting.length > 0;
  part("share-summary").hidden = waiting.length > 0 || !("share" in navigator);
  part("no-summary").hidden = !waiting.length;
  part("ended").hidden = !isOver;
  part("entry").hidden = isOver;
  part("end").hidden = keeper.settings.ended || !keeper.hands.length;
  part("no-signal").hidden = outbox.hasSignal || waiting.length > 0;
  drawEntry(keeper, show);
  waitingList.draw();
  showDoubt(outbox);
}

function showFromTheTop() {
  show();
  scrollTo(0, 0);
}

/** @param {PadHand} hand */
function offerChange(hand) {
  const dialog = find("#change", HTMLDialogElement);
  fill(find("h2", HTMLElement, dialog), `Hand ${hand.number}`);
  fill(find("p", HTMLElement, dialog), `${hand.story}.`);
  dialog.returnValue = "";
  dialog.onclose = async () => {
    if (dialog.returnValue === "again") keeper.beginCorrecting(hand);
    else if (dialog.returnValue === "remove" && (await mayRemove(hand))) keeper.remove(hand);
    else return;
    showFromTheTop();
  };
  dialog.showModal();
}

/** @param {PadHand} hand */
function mayRemove({ number, story }) {
  const words = `${story}. Its scores come off the totals.`;
  return confirmed({ title: `Remove hand ${number}?`, words, no: "Keep it", yes: "Remove" });
}

/** A new name takes the hands that are written under the old one. @type {(shown: string[], typed: string[]) => Promise<boolean>} */
async function mayRename(shown, typed) {
  const moves = shown.flatMap((old, chair) => {
    const name = typed[chair] ?? "";
    return name === old ? [] : [`${shortName(old)}’s hands will be ${shortName(name)}’s.`];
  });
  if (!moves.length || !keeper.hands.length) return true;
  return confirmed({
    title: "Is it the same person?",
    words: `${moves.join(" ")} If someone has come or gone, start a new pad instead.`,
    no: "Leave the names",
    yes: "Same person",
  });
}

function offerAnotherPad() {
  const club = keeper.pad.club ?? "";
  part("another-pad").setAttribute("href", club ? `/pad?club=${club}` : "/pad");
  part("another-pad").onclick = () => {
    const { players: names, rules } = keeper.settings;
    lastPad.write(club, { names, rules });
  };
}

function offerSettings() {
  const details = find("#pad-settings", HTMLDetailsElement);
  details.ontoggle = () => {
    if (!details.open) return;
    const shown = keeper.settings;
    const chosen = chooseRules(shown.rules);
    const fields = shown.players.map((value, chair) => {
      const field = make("input", {
        type: "text",
        name: "player",
        value,
        dir: "auto",
        required: "",
      });
      return make(
        "label",
        { class: "line player" },
        make("span", {}, `Player ${chair + 1}`),
        field,
      );
    });
    fill(part("names"), ...fields);
    onSubmit(find("form", HTMLFormElement, details), async (typed) => {
      const players = typed.getAll("player").map((name) => String(name).trim());
      if (!(await mayRename(shown.players, players))) return;
      const posted = keeper.configure({ players, rules: chosen() }, shown);
      await Promise.race([outbox.sync(), sleep(PATIENCE_MS)]);
      const { change, refusal } = outbox.holdUp ?? {};
      if (refusal && posted && change?.id === posted) {
        outbox.takeBack(posted);
        throw new Error(refusal);
      }
      details.open = false;
      showFromTheTop();
    });
  };
}

function offerEnding() {
  part("end").onclick = () => {
    keeper.configure({ ended: true });
    showFromTheTop();
  };
  part("go-on").onclick = () => keeper.configure({ ended: false });
  // It also rejects when the sheet is closed.
  part("share-summary").onclick = () => navigator.share({ text: summary.value }).catch(() => {});
  part("copy-summary").onclick = () => copyFrom(summary, part("copy-summary"));
}

startPage(async () => {
  outbox.pad = await ask(`/api/pads/${id}`);
  outbox.onchange = show;
  show();
  offerSettings();
  offerEnding();
  offerAnotherPad();
  const { club, club_name } = keeper.pad;
  const who = club ? `Any member of ${shortName(club_name ?? "")}` : "Anyone with this link";
  fill(find("p", HTMLElement, part("second-phone")), `${who} can read the pad and write on it.`);
  part("second-phone").ontoggle = () =>
    offerLinkAndCode(part("second-phone"), location.pathname, "Our Sheepshead score pad.");
  part("pad").hidden = false;
  pageIsReady();
  // A question waits for any other dialog to close.
  onDialogChange(() => setTimeout(show));
  addEventListener("storage", show);
  addEventListener("online", () => outbox.sync());
  if (outbox.waiting.length) outbox.sync();
  keepLooking(LOOK_MS, () => outbox.sync());
});
