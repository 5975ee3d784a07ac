/** A score pad. It keeps what is entered until the server has it. */
/** @import { PadView } from "#api" */
import { copyFrom } from "../friends/copy-link.js";
import { onDialogChange } from "../lib/dialogs.js";
import { fill, find, findAll, sleep } from "../lib/dom.js";
import { keepLooking } from "../lib/poll.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { ask } from "../net/api.js";
import { forgetIfErased } from "../offline/forgetting.js";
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
import { drawSharing } from "../pad/sharing.js";
import { drawSheet, sayWhoCounts } from "../pad/sheet.js";
import { WaitingList } from "../pad/waiting-list.js";

const LOOK_MS = 3000;
/** How long a pad that is kept on the phone waits for the server's before it is shown. */
const PATIENCE_MS = 1000;
const id = location.pathname.split("/")[2] ?? "";
const isKept = "kept" in document.documentElement.dataset;
const part = (/** @type {string} */ name) => find(`#${name}`, HTMLElement);
const summary = find("#summary", HTMLTextAreaElement);
const store = new ChangeStore();
const keeper = new Scorekeeper(id, store, JSON.parse(part("pad").dataset.reckoner ?? "{}"));
const { outbox } = keeper;
outbox.forgetIfErased = forgetIfErased;
const waitingList = new WaitingList(part("unsent"), outbox, store);

function show() {
  const { pad, isOver, outlook, isLookingBack } = keeper;
  const { waiting } = outbox;
  drawSheet(keeper.sheet, (hand) => offerChange(keeper, hand, showFromTheTop));
  sayWhoCounts(pad);
  drawSharing(keeper);
  if (summary.value !== pad.summary) summary.value = pad.summary;
  summary.rows = pad.summary.split("\n").length + 3;
  // The summary would leave out what waits.
  for (const name of ["summary", "copy-summary"]) part(name).hidden = waiting.length > 0;
  part("share-summary").hidden = waiting.length > 0 || !("share" in navigator);
  part("no-summary").hidden = !waiting.length;
  part("ended").hidden = !isOver;
  part("entry").hidden = isOver;
  part("end").hidden = isOver || outlook.ended || !outlook.hands.length;
  part("no-signal").hidden = outbox.hasSignal || waiting.length > 0 || !outbox.isMade;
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

async function readPad() {
  outbox.recall();
  if (outbox.pad) {
    const sent = outbox.sync();
    return isKept || Promise.race([sent, sleep(PATIENCE_MS)]);
  }
  if (isKept) {
    part("not-kept").hidden = false;
    pageIsReady();
  }
  /** @type {PadView} */
  const pad = await ask(`/api/pads/${id}`).finally(() => part("not-kept").remove());
  store.pads.keep(pad);
  outbox.pad = pad;
}

startPage(async () => {
  await readPad();
  outbox.onchange = show;
  show();
  showRound();
  offerDialogs();
  offerSettings(keeper, showFromTheTop);
  offerMoney(keeper);
  offerEnding();
  part("pad").hidden = false;
  pageIsReady();
  // A question waits for any other dialog to close.
  onDialogChange(() => setTimeout(show));
  addEventListener("storage", () => {
    outbox.recall();
    show();
  });
  addEventListener("online", () => outbox.sync());
  if (outbox.waiting.length) outbox.sync();
  keepLooking(LOOK_MS, () => outbox.sync());
});
