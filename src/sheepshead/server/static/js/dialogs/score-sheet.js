/** The score sheet. */
/** @import { HandRecord, ScoreSheet, TableView } from "#api" */

import { fill, find, make } from "../lib/dom.js";
import { playedHere, seatNames, wayBack } from "../lib/storage.js";
import { api, ask, reviewPage, tablePage } from "../net/api.js";
import { counted, lengthOf, listed, shortName, signed, who, whom } from "../table/wording.js";
import { tallyRow, tallyTable, totalsRow } from "./tally.js";

/** @typedef {TableView & {shared?: number[], others?: number[]}} PastView with who made its moves */

/** On a narrow screen, that row has no room for a label. */
const TOTALS = "The last row has the totals.";

/** @param {TableView} view */
export async function showScores(view) {
  const dialog = find("#scores", HTMLDialogElement);
  const body = find(".dialog-body", HTMLElement, dialog);
  fill(body, make("p", {}, "Fetching the sheet…"));
  dialog.showModal();
  const [records, lineups] = await Promise.all([
    api.hands(view.id, view.game_began),
    sheetOf(view),
  ]);
  const people = view.friends ? lineups : undefined;
  const hands = records.filter(
    ({ number }) => number >= view.game_began && number <= lastShown(view),
  );
  const rows = hands.flatMap((hand) => {
    const then = lineupIn(view, lineups, hand);
    const number = hand.number - view.game_began + 1;
    const row = tallyRow(then, `No. ${number}`, scoresByChair(view, hand));
    const cell = make(
      "td",
      { colspan: `${view.players.length + 1}`, "data-hand": `${number}` },
      `${story(then, hand)}${helpIn(then, hand)} `,
      make("a", { href: reviewPath(then, hand), "aria-label": `Review hand ${number}` }, "Review"),
    );
    for (const [chair, { name }] of then.players.entries()) {
      if (name === view.players[chair]?.name || !chairsIn(hand).includes(chair)) continue;
      row.cells[chair + 1]?.prepend(make("small", { dir: "auto" }, who(then, chair)));
    }
    return [row, make("tr", { class: "story" }, cell)];
  });
  const sheet = tallyTable(view, ...rows, totalsRow(view));
  sheet.classList.add("sheet");
  const own = view.friends?.own_totals ? " A person’s counts only the hands that they played." : "";
  const totals = people
    ? `The last row has each seat’s total, which decides the game.${own}`
    : TOTALS;
  fill(
    body,
    sheet,
    make("p", {}, `${hands.length ? totals : "No hand is finished yet."} ${lengthOf(view)}.`),
    hands.length > 0 && people !== undefined && ownTotals(people),
  );
  body.scrollTop = body.scrollHeight;
}

/** The server may be a hand ahead of the table on screen. @param {TableView} view */
const lastShown = ({ number, result }) => number - (result ? 0 : 1);

/** @type {(view: TableView) => Promise<ScoreSheet | undefined>} */
export const sheetOf = async (view) =>
  view.friends || view.practice
    ? ask(`/api/tables/${view.id}/sheet?until=${lastShown(view)}`)
    : undefined;

/**
 * The view, with the people who played that hand in its chairs.
 * @type {(view: TableView, sheet: ScoreSheet | undefined, hand: HandRecord) => PastView}
 */
export function lineupIn(view, sheet, hand) {
  const lineup = sheet?.hands.find(({ number }) => number === hand.number);
  if (!lineup) return view;
  const players = view.players.map((now, chair) => ({
    ...now,
    name: lineup.captions[chair] ?? "",
  }));
  return { ...view, players, seat: lineup.own, shared: lineup.shared, others: lineup.others };
}

/** @param {ScoreSheet} sheet */
function ownTotals({ people }) {
  const rows = people.map(({ name, you, total, hands }) =>
    make(
      "tr",
      { class: you ? "own" : "" },
      make("th", { scope: "row" }, shortName(name || "You")),
      make("td", {}, counted(hands, "hand")),
      make("td", { class: total < 0 ? "loss" : "" }, signed(total)),
    ),
  );
  const caption = make("caption", {}, "What each person scored");
  return make("table", { class: "tally own-totals" }, caption, make("tbody", {}, ...rows));
}

/** @param {HandRecord} hand */
const chairsIn = ({ chairs, scores }) => chairs ?? [...scores.keys()];

/** @type {(view: TableView, hand: HandRecord) => (number | undefined)[]} */
const scoresByChair = (view, hand) =>
  view.players.map((_, chair) => hand.scores[chairsIn(hand).indexOf(chair)]);

/** @type {(view: TableView, hand: HandRecord) => string} */
function story(view, hand) {
  const { result } = hand;
  const [picker, partner] = result.picking_side.map((seat) => chairsIn(hand)[seat]);
  if (result.kind === "schwanzer") {
    const payer = chairsIn(hand)[hand.scores.findIndex((score) => score < 0)] ?? 0;
    return `${who(view, payer)} paid: ${result.working}`;
  }
  const winner = chairsIn(hand)[result.winners[0] ?? -1];
  if (picker === undefined) {
    return winner === undefined ? result.working : `${who(view, winner)}: ${result.working}`;
  }
  const help = partner === undefined ? "" : ` with ${whom(view, partner)}`;
  return `${who(view, picker)} picked${help}: ${result.working}`;
}

/** @type {(view: PastView, hand: HandRecord) => string} */
function helpIn(view, { assisted }) {
  const helped = (view.shared ?? []).map((chair) => whom(view, chair));
  if (helped.length) return ` (the computer made some moves for ${listed(helped)})`;
  return assisted ? " (assisted)" : "";
}

/** @type {(view: PastView, hand: HandRecord) => string} */
export function reviewPath({ id, practice, day, friends, players, seat, shared, others }, hand) {
  if (!practice || day) wayBack.write(seatNames.key(hand.code), tablePage(id));
  playedHere.write(hand.code, { id, number: hand.number, assisted: hand.assisted });
  if (friends || hand.chairs) {
    const names = chairsIn(hand).map((chair) => players[chair]?.name || "Guest");
    seatNames.book.write(seatNames.key(hand.code), names);
  }
  const notes = [
    hand.chairs && players.length > hand.chairs.length && "dealer=out",
    (seat === null || !chairsIn(hand).includes(seat)) && "seat=borrowed",
    seat !== null && shared?.includes(seat) && "seat=shared",
    others?.length && `others=${others.join(".")}`,
  ].filter(Boolean);
  return `${reviewPage(hand.code)}${notes.length ? `?${notes.join("&")}` : ""}`;
}
