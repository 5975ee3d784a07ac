/** A score pad. The server does the sums; this keeps what is entered until the server has it. */
/** @import { PadHand, PadView } from "#api" */
/** @import { Facts } from "../pad/questions.js" */
import { chooseRules } from "../dialogs/rule-controls.js";
import { copyFrom } from "../friends/copy-link.js";
import { offerLinkAndCode } from "../friends/qr-code.js";
import { announce } from "../lib/announcer.js";
import { messageOf } from "../lib/banner.js";
import { confirmed } from "../lib/dialogs.js";
import { fill, find, make } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { keepLooking } from "../lib/poll.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { ask, Refused } from "../net/api.js";
import { showEntry, startAfresh } from "../pad/entry.js";
import { lastPad } from "../pad/last-pad.js";
import { Outbox } from "../pad/outbox.js";
import { isSameHand } from "../pad/questions.js";
import { drawSheet } from "../pad/sheet.js";
import { counted, shortName } from "../table/wording.js";

const LOOK_MS = 3000;
/** A hand that is sent within this long never shows as waiting. */
const PROMPT_MS = 700;
const id = location.pathname.split("/")[2] ?? "";
const path = `/api/pads/${id}`;
const part = (/** @type {string} */ name) => find(`#${name}`, HTMLElement);
const summary = find("#summary", HTMLTextAreaElement);
/** @type {PadView} */
let pad;
/** @typedef {{hand: PadHand, version: number}} Correction with the version in which it was chosen */
/** @type {Correction | undefined} */
let correcting;
let unsentTimer = 0;

const outbox = new Outbox(id, {
  show,
  complain,
  stillWanted: ({ words }, others) => wantedBeside(words, others),
});

/** @param {string} words */
function complain(words) {
  part("refusal").textContent = words;
  part("refusal").hidden = !words;
  if (words) showUnsent();
}

/** @param {PadView} [latest] */
function show(latest) {
  if (latest && latest.version > (pad?.version ?? 0)) {
    pad = latest;
    drawSheet(pad, offerChange);
    summary.value = pad.summary;
    summary.rows = pad.players.length + 5;
  }
  const { unsent } = outbox;
  const over = pad.ended && !correcting && !unsent.length;
  part("ended").hidden = !over;
  part("entry").hidden = over;
  part("end").hidden = over || unsent.length > 0 || !pad.hands.length;
  clearTimeout(unsentTimer);
  unsentTimer = setTimeout(showUnsent, unsent.length && part("unsent").hidden ? PROMPT_MS : 0);
  if (correcting) {
    const { number, dealer } = correcting.hand;
    const title = `Correcting hand ${number}`;
    return showEntry({ pad, title, dealer, done: correct, cancel: () => beginCorrecting() });
  }
  const lastDealer = unsent.at(-1)?.hand.dealer;
  const dealer =
    typeof lastDealer === "number" ? (lastDealer + 1) % pad.players.length : pad.dealer;
  const stake = pad.stake > 1 && !unsent.length ? `, worth ×${pad.stake}` : "";
  showEntry({
    pad,
    title: `Hand ${pad.hands.length + unsent.length + 1}${stake}`,
    dealer,
    done: add,
  });
}

function showUnsent() {
  const { unsent } = outbox;
  part("unsent").hidden = !unsent.length;
  const words = `${counted(unsent.length, "hand")} kept on this phone, ${part("refusal").hidden ? "to send when there is a signal. The totals will follow." : "and not on the pad."}`;
  const list = make("ol", {}, ...unsent.map((one) => make("li", {}, one.words)));
  const drop = make("button", { type: "button", class: "small" }, "Take back the last one");
  drop.onclick = () => {
    outbox.dropLast();
    show();
  };
  if (part("unsent").textContent?.startsWith(words + list.textContent)) return;
  // The first may have arrived already, with only its answer lost.
  fill(part("unsent"), make("p", {}, words), list, unsent.length > 1 && drop);
}

/** @type {(words: string, others: PadHand[]) => Promise<boolean>} */
function wantedBeside(words, others) {
  const theirs = others.map(({ number, story }) => `Hand ${number}: ${story}.`).join(" ");
  return confirmed({
    title: "Is this a different hand?",
    words: `From another phone: ${theirs} From this one: ${words}.`,
    no: "It is there already",
    yes: "Add mine too",
    mustAnswer: true,
  });
}

/** @type {(facts: Facts, words: string) => Promise<void>} */
async function add(facts, words) {
  complain("");
  const [last, { version }] = [pad.hands.at(-1), pad];
  const twice = last && !outbox.unsent.length && !outbox.sentLast(last) && isSameHand(last, facts);
  if (twice && !(await wantedBeside(words, [last]))) return;
  outbox.add({ passed: false, ...facts, version }, words);
  announce(`Entered: ${words}.`);
}

/** @type {(route: string, body?: object) => Promise<void>} */
async function change(route, body) {
  complain("");
  try {
    show(await ask(`${path}/${route}`, { version: pad.version, ...body }));
  } catch (error) {
    if (!(error instanceof Refused && error.code === "stale")) throw error;
    show(await ask(path));
    throw new Error("The pad changed meanwhile, so that was not saved. Look, and try again.");
  }
}

/** @type {(route: string, body?: object) => Promise<void>} */
const tryChange = (route, body) => change(route, body).catch((error) => complain(messageOf(error)));

/** @param {Facts} facts */
function correct(facts) {
  if (!correcting) return;
  tryChange(`hands/${correcting.hand.number}`, { ...facts, version: correcting.version });
  beginCorrecting();
}

/** @param {Correction} [chosen] */
function beginCorrecting(chosen) {
  correcting = chosen;
  startAfresh();
  show();
  scrollTo(0, 0);
}

/** @param {PadHand} hand */
function offerChange(hand) {
  const dialog = find("#change", HTMLDialogElement);
  const { version } = pad;
  fill(find("h2", HTMLElement, dialog), `Hand ${hand.number}`);
  fill(find("p", HTMLElement, dialog), `${hand.story}.`);
  dialog.returnValue = "";
  dialog.onclose = async () => {
    if (dialog.returnValue === "again") beginCorrecting({ hand, version });
    if (dialog.returnValue !== "remove") return;
    const title = `Remove hand ${hand.number}?`;
    const words = `${hand.story}. Its scores come off the totals.`;
    if (!(await confirmed({ title, words, no: "Keep it", yes: "Remove" }))) return;
    tryChange(`hands/${hand.number}/remove`, { version });
    beginCorrecting();
  };
  dialog.showModal();
}

/** A new name takes the hands that are written under the old one. @param {string[]} typed */
async function mayRename(typed) {
  const moves = pad.players.flatMap((old, chair) => {
    const name = typed[chair]?.trim() ?? "";
    return name === old ? [] : [`${shortName(old)}’s hands will be ${shortName(name)}’s.`];
  });
  if (!moves.length || !pad.hands.length) return true;
  return confirmed({
    title: "Is it the same person?",
    words: `${moves.join(" ")} If someone has come or gone, start a new pad instead.`,
    no: "Leave the names",
    yes: "Same person",
  });
}

function offerAnotherPad() {
  const club = pad.club ?? "";
  part("another-pad").setAttribute("href", club ? `/pad?club=${club}` : "/pad");
  part("another-pad").onclick = () => lastPad.write(club, { names: pad.players, rules: pad.rules });
}

function offerSettings() {
  const details = find("#pad-settings", HTMLDetailsElement);
  details.ontoggle = () => {
    if (!details.open) return;
    const chosen = chooseRules(pad.rules);
    const fields = pad.players.map((value, chair) => {
      const field = make("input", { type: "text", name: "player", value, dir: "auto" });
      return make(
        "label",
        { class: "line player" },
        make("span", {}, `Player ${chair + 1}`),
        field,
      );
    });
    fill(part("names"), ...fields);
    onSubmit(find("form", HTMLFormElement, details), async (typed) => {
      const players = typed.getAll("player").map(String);
      if (!(await mayRename(players))) return;
      await change("settings", { players, rules: chosen() });
      details.open = false;
      beginCorrecting();
    });
  };
}

function offerEnding() {
  part("end").onclick = async () => {
    await tryChange("settings", { ended: true });
    beginCorrecting();
  };
  part("go-on").onclick = () => tryChange("settings", { ended: false });
  part("share-summary").hidden = !("share" in navigator);
  // It also rejects when the sheet is closed.
  part("share-summary").onclick = () => navigator.share({ text: pad.summary }).catch(() => {});
  part("copy-summary").onclick = () => copyFrom(summary, part("copy-summary"));
}

startPage(async () => {
  show(await ask(path));
  offerSettings();
  offerEnding();
  offerAnotherPad();
  const who = pad.club
    ? `Any member of ${shortName(pad.club_name ?? "")}`
    : "Anyone with this link";
  fill(find("p", HTMLElement, part("second-phone")), `${who} can read the pad and write on it.`);
  part("second-phone").ontoggle = () =>
    offerLinkAndCode(part("second-phone"), location.pathname, "Our Sheepshead score pad.");
  part("pad").hidden = false;
  pageIsReady();
  outbox.send();
  keepLooking(LOOK_MS, async () => (outbox.unsent.length ? outbox.send() : show(await ask(path))));
});
