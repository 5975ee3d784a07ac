/** A score pad. The server does the sums; this keeps what is entered until the server has it. */
import { copyFrom } from "../friends/copy-link.js";
import { offerLinkAndCode } from "../friends/qr-code.js";
import { onDialogChange } from "../lib/dialogs.js";
import { fill, find, findAll } from "../lib/dom.js";
import { keepLooking } from "../lib/poll.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { ask } from "../net/api.js";
import { offerAmounts } from "../pad/amounts-dialog.js";
import { ChangeStore } from "../pad/change-store.js";
import { showDoubt } from "../pad/doubt-dialog.js";
import { drawEntry } from "../pad/entry.js";
import { offerChange, offerForgotten } from "../pad/hand-dialogs.js";
import { drawPayments } from "../pad/payments.js";
import { Scorekeeper } from "../pad/scorekeeper.js";
import { FEWEST_SEATED } from "../pad/seating.js";
import { offerComingAndGoing, offerSittingOut } from "../pad/seating-dialogs.js";
import { offerMoney, offerSettings } from "../pad/settings-forms.js";
import { drawSheet } from "../pad/sheet.js";
import { WaitingList } from "../pad/waiting-list.js";
import { shortName } from "../table/wording.js";

const LOOK_MS = 3000;
const id = location.pathname.split("/")[2] ?? "";
const part = (/** @type {string} */ name) => find(`#${name}`, HTMLElement);
const summary = find("#summary", HTMLTextAreaElement);
const store = new ChangeStore();
const keeper = new Scorekeeper(id, store, JSON.parse(part("pad").dataset.terms ?? "[]"));
const { outbox } = keeper;
const waitingList = new WaitingList(part("unsent"), outbox, store);

function show() {
  const { pad, isOver, outlook, isLookingBack } = keeper;
  const { waiting } = outbox;
  const marks = waiting.flatMap(({ edit, takenBack }) =>
    !takenBack && (edit.kind === "correct" || edit.kind === "remove")
      ? [[edit.hand.id, edit.kind]]
      : [],
  );
  drawSheet(pad, Object.fromEntries(marks), (hand) => offerChange(keeper, hand, showFromTheTop));
  if (summary.value !== pad.summary) summary.value = pad.summary;
  summary.rows = pad.summary.split("\n").length + 3;
  // The summary would leave out what waits.
  for (const name of ["summary", "copy-summary"]) part(name).hidden = waiting.length > 0;
  part("share-summary").hidden = waiting.length > 0 || !("share" in navigator);
  part("no-summary").hidden = !waiting.length;
  part("ended").hidden = !isOver;
  part("entry").hidden = isOver;
  part("end").hidden = isOver || outlook.ended || !outlook.hands.length;
  part("no-signal").hidden = outbox.hasSignal || waiting.length > 0;
  part("paper").hidden = !pad.round || outlook.hands.length > 0 || keeper.canGoBack;
  part("menu-forgotten").hidden = isLookingBack || !outlook.hands.length;
  part("menu-comings").hidden = isLookingBack;
  part("menu-sitting-out").hidden = keeper.entry.deal.seated.length <= FEWEST_SEATED;
  drawEntry(keeper, show);
  drawPayments(keeper);
  waitingList.draw();
  showDoubt(outbox);
}

function showFromTheTop() {
  show();
  scrollTo(0, 0);
}

function offerDialogs() {
  const menu = find("#menu", HTMLDialogElement);
  /** @type {Record<string, () => void>} */
  const offers = {
    menu: () => menu.showModal(),
    other: () => offerAmounts(keeper, false, showFromTheTop),
    paper: () => offerAmounts(keeper, true, showFromTheTop),
    "sitting-out": () => offerSittingOut(keeper, showFromTheTop),
    forgotten: () => offerForgotten(keeper, showFromTheTop),
    comings: () => offerComingAndGoing(keeper, showFromTheTop),
  };
  for (const button of findAll("[data-offers]")) {
    button.onclick = () => {
      menu.close();
      offers[button.dataset.offers ?? ""]?.();
    };
  }
}

function offerEnding() {
  part("end").onclick = () => {
    keeper.configure({ ended: true });
    showFromTheTop();
  };
  part("go-on").onclick = () => {
    keeper.goOn();
    showFromTheTop();
  };
  // It also rejects when the sheet is closed.
  part("share-summary").onclick = () => navigator.share({ text: summary.value }).catch(() => {});
  part("copy-summary").onclick = () => copyFrom(summary, part("copy-summary"));
}

/** A card night's pad is for one round, and the night settles the money. */
function showRound() {
  const { round } = keeper.pad;
  if (!round) return;
  fill(part("round"), round.title);
  fill(part("ended-title"), "The round is finished");
  fill(part("go-on"), "Add a penalty or a hand");
  fill(part("end"), "End the round here");
  part("round").hidden = false;
  part("money").hidden = true;
  part("share-summary").classList.remove("primary", "big");
  for (const link of findAll("[data-to-the-night]")) {
    link.hidden = !round.back;
    link.setAttribute("href", round.back ?? "");
  }
}

startPage(async () => {
  outbox.pad = await ask(`/api/pads/${id}`);
  outbox.onchange = show;
  show();
  showRound();
  offerDialogs();
  offerSettings(keeper, showFromTheTop);
  offerMoney(keeper);
  offerEnding();
  const { club, club_name, round } = keeper.pad;
  const who =
    club && !round ? `Any member of ${shortName(club_name ?? "")}` : "Anyone with this link";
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
