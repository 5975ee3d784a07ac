/**
 * Shows what a regular says: by the face, or under the felt if there is no room, or on the result.
 * The view has the words. This decides only whether they are fresh.
 */
/** @import { RegularsRemark, TableView } from "#api" */
import { announce } from "../lib/announcer.js";
import { openDialog } from "../lib/dialogs.js";
import { find, findAll, make } from "../lib/dom.js";
import { regularsTalk } from "../lib/preferences.js";
import { afterReading } from "../lib/reading.js";
import { notebook } from "../lib/storage.js";
import { faceOf, placeOf } from "../table/seats.js";
import { placeBeside } from "./beside-a-face.js";
import { wordsOf } from "./lines.js";

/** About an evening's worth. None of them is said again. */
const REMEMBERED = 30;
/** Someone who heard a word this lately has not just come in. */
const STILL_HERE_MS = 30 * 60_000;

const room = find("#room", HTMLElement);
const felt = find(".felt", HTMLElement, room);
/** Shared by this browser's tabs. @type {import("../lib/storage.js").Notebook<{lines: string[], at: number}>} */
const notes = notebook("regulars");
/** @type {TableView | undefined} */
let view;
/** @type {{remark: RegularsRemark, on: TableView, bubble: HTMLElement, stop: () => void} | undefined} */
let shown;

export const dressed = new Promise((resolve, reject) => {
  const sheet = make("link", { rel: "stylesheet", href: "/static/css/bubble.css" });
  sheet.onload = resolve;
  sheet.onerror = reject;
  document.head.append(sheet);
});

/** @param {TableView} now the view that the page has just drawn */
export function follow(now) {
  const before = view;
  view = now;
  if (shown && !(regularsTalk(now) && stillApplies(shown.on, now))) hush();
  const { remark } = now;
  if (remark && regularsTalk(now) && isFresh(remark, before, now) && canBeSeen(remark, now)) {
    say(remark, now);
  }
  layOut();
}

/** Not after an undo, another trick or a new deal. @type {(on: TableView, now: TableView) => boolean} */
const stillApplies = (on, now) =>
  isSameHand(on, now) &&
  now.history.length >= on.history.length &&
  now.tricks.length === on.tricks.length &&
  !on.result === !now.result;

/** @type {(one: TableView, other: TableView) => boolean} */
const isSameHand = (one, other) => one.id === other.id && one.number === other.number;

/** @param {RegularsRemark} remark */
const keyOf = ({ name, occasion, line }) => `${name} ${occasion} ${line}`;

/**
 * A word on a trick or a result is said only as the page shows that happen.
 * @type {(remark: RegularsRemark, before: TableView | undefined, now: TableView) => boolean}
 */
function isFresh(remark, before, now) {
  const heard = notes.read("heard");
  if (heard?.lines.includes(keyOf(remark))) return false;
  if (remark.occasion === "greeting") {
    const isNew = !before || !isSameHand(before, now);
    return isNew && Math.abs(Date.now() - (heard?.at ?? 0)) > STILL_HERE_MS;
  }
  if (!before || !isSameHand(before, now)) return false;
  return now.history.length === before.history.length + 1 && !now.trick;
}

/** @type {(remark: RegularsRemark, now: TableView) => boolean} */
function canBeSeen({ seat, name }, now) {
  const peopleTalk = findAll(":is(#room, .prompt) > .bubble");
  // A new name at the table can put another regular in the chair before the page draws that.
  const isThere = now.players[seat]?.name === name;
  return isThere && !document.hidden && Boolean(now.result || !peopleTalk.length);
}

/** @type {(remark: RegularsRemark, on: TableView) => void} */
function say(remark, on) {
  hush();
  const { seat, name, text } = remark;
  const lines = [...(notes.read("heard")?.lines ?? []), keyOf(remark)].slice(-REMEMBERED);
  notes.write("heard", { lines, at: Date.now() });
  announce(`${name}: ${text}`);
  const bubble = make("p", { class: "regulars-word" }, faceOf(on, seat), wordsOf(name, text));
  const inSight = () => bubble.offsetWidth > 0 && !openDialog();
  // On a result it stays, so that nothing moves while the scores are read.
  const stop = on.result ? () => {} : afterReading(text, inSight, hush);
  shown = { remark, on, bubble, stop };
}

function hush() {
  shown?.stop();
  shown?.bubble.remove();
  shown = undefined;
}

function layOut() {
  if (!shown || !view) return;
  const { remark, bubble } = shown;
  if (view.result) {
    if (!bubble.isConnected) findAll(".result .verdict", room)[0]?.after(bubble);
    return;
  }
  const [seat] = findAll(`.place-${placeOf(view, remark.seat)}`, felt);
  bubble.classList.add("on-felt");
  room.append(bubble);
  // It is not worth hiding a name, a score or who the picker is.
  if (seat && placeBeside(bubble, seat, felt, []) && !("onTheName" in bubble.dataset)) return;
  bubble.classList.remove("on-felt");
  bubble.removeAttribute("style");
  find(".prompt > .notice", HTMLElement, room).after(bubble);
}

new ResizeObserver(() => requestAnimationFrame(layOut)).observe(felt);
room.addEventListener("spoken", () => shown?.on.result || hush());
