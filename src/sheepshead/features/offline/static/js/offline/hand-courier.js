/** Sends the device's finished hands, from any page. `browser-check.js` loads it when some wait. */
/** @import { WaitingHand } from "./game-store.js" */
import { fill, make } from "../lib/dom.js";
import { keepLooking } from "../lib/poll.js";
import { changeHands, forgetHands, noteWhetherHandsWait, waitingHands } from "./game-store.js";
import { sendHands } from "./upload.js";

const LOOK_MS = 5000;
const onStatistics =
  location.pathname === "/statistics" && !("kept" in document.documentElement.dataset);
const notes = make("div", { class: "paper stack", role: "status" });
let [due, erased, shown] = [true, 0, ""];
/** The hands that were waiting when this page was drawn, or since. @type {Set<string>} */
const seen = new Set();

async function send() {
  if (!due) return;
  due = false;
  const before = await waitingHands();
  for (const { key } of before) seen.add(key);
  if (!notes.isConnected) show(before, true);
  const sending = await sendHands();
  due ||= sending.cutOff;
  erased += sending.erased;
  const left = await waitingHands();
  // The figures were drawn without the hands that have gone since, from this tab or another.
  const someWent = left.filter(({ key }) => seen.has(key)).length + erased < seen.size;
  if (onStatistics && someWent) location.reload();
  else show(left, sending.cutOff);
}

function sendAgain() {
  due = true;
  return send().catch(() => {});
}

/** @param {number} count */
const handsOnThisDevice = (count) =>
  `${count} ${count === 1 ? "hand" : "hands"} played on this device`;

/** Never at a table, which has no room. @type {(hands: WaitingHand[], goesOn: boolean) => void} */
function show(hands, goesOn) {
  const refused = hands.filter((hand) => hand.refused);
  const waiting = onStatistics ? hands.filter((hand) => !hand.refused) : [];
  const own = localStorage["device-owner"];
  const why = goesOn
    ? "will be added here once sent."
    : waiting.every((hand) => hand.owner === own) && localStorage["device-check"] !== "0"
      ? "cannot be added yet. Nothing is lost."
      : "will be added when the player’s own games are opened in this browser.";
  // Drawing the same again would take the focus, and be read out again.
  const state = JSON.stringify([waiting.length && [waiting.length, why], erased, refused]);
  if (state === shown) return;
  shown = state;
  fill(
    notes,
    waiting.length > 0 && make("p", {}, `${handsOnThisDevice(waiting.length)} ${why}`),
    erased > 0 &&
      make("p", {}, `${handsOnThisDevice(erased)} went with the player’s data, which was erased.`),
    refused.length > 0 && refusals(refused),
  );
  if (notes.childElementCount) document.querySelector("main.document")?.prepend(notes);
  else notes.remove();
}

/** @param {WaitingHand[]} hands */
function refusals(hands) {
  const summary = make("summary", {}, `${handsOnThisDevice(hands.length)} could not be counted`);
  const details = make("details", {}, summary, ...hands.map(refusal));
  details.open = notes.querySelector("details")?.open ?? false;
  return details;
}

/** @param {WaitingHand} hand */
function refusal({ key, at, upload, refused }) {
  const when = new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const record = make("textarea", { readonly: "", rows: "2" }, JSON.stringify(upload.record));
  const again = make("button", { type: "button", class: "button" }, "Send it again");
  const remove = make("button", { type: "button", class: "button" }, "Remove it");
  again.onclick = async () => {
    await changeHands((hand) => ({ ...hand, refused: undefined }), key);
    await sendAgain();
  };
  remove.onclick = async () => {
    await forgetHands([key]);
    seen.delete(key);
    await noteWhetherHandsWait();
    show(await waitingHands(), due);
  };
  return make(
    "div",
    { class: "stack" },
    make("p", {}, make("strong", {}, `Hand ${upload.number}, ${when}. `), refused ?? ""),
    make("label", { class: "field" }, "Its record, to copy", record),
    make("p", { class: "row" }, again, remove),
  );
}

addEventListener("online", sendAgain);
addEventListener(
  "storage",
  ({ key, newValue }) => key === "device-hands" && newValue && sendAgain(),
);
keepLooking(LOOK_MS, send);
sendAgain();
