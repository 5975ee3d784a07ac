/** Draws a pad's totals, its hands, and whom they count for. */
/** @import { PadHand, PadView } from "#api" */
/** @import { Sheet } from "./reckoning.js" */
import { tallyRow, tallyTable } from "../dialogs/tally.js";
import { fill, find, make } from "../lib/dom.js";
import { listed, shortName, signed, tightName } from "../table/wording.js";
import { called, figureOf } from "./hand-names.js";
import { withCards } from "./seating.js";

/** With more names, a column for each would be too narrow to read on a phone. */
const MOST_COLUMNS = 7;
let drawn = "";
let counted = "";
/** @type {(id: string) => void} */
let changeById = () => {};

/** @type {(pad: Sheet, change: (hand: PadHand) => void) => void} */
export function drawSheet(pad, change) {
  // A hand that has just been sent looks the same, and its button may be under a finger.
  changeById = (id) => {
    const hand = pad.hands.find((one) => one.id === id);
    if (hand) change(hand);
  };
  const lines = pad.hands.map((hand) => [hand.id, hand.story, hand.hands, scoresIn(hand)]);
  const facts = JSON.stringify([pad.players, pad.seated, lines]);
  if (facts === drawn) return;
  drawn = facts;
  const best = Math.max(...pad.totals, 1);
  const totals = pad.totals.map((total, chair) =>
    make(
      "li",
      { class: total === best ? "ahead" : "" },
      make("bdi", {}, pad.players[chair] ?? ""),
      !pad.seated.includes(chair) && make("small", {}, " (gone)"),
      " ",
      make("strong", {}, signed(total)),
    ),
  );
  const isCrowded = pad.players.length > MOST_COLUMNS;
  fill(find("#totals", HTMLElement), ...totals);
  find("#pad", HTMLElement).classList.toggle("crowded", isCrowded);

  /** @param {PadHand} hand */
  const changing = (hand) => {
    const label = `Change ${called(hand)}`;
    const button = make(
      "button",
      { type: "button", class: "small", "aria-label": label },
      "Change",
    );
    button.onclick = () => changeById(hand.id);
    return button;
  };
  const sheet = (isCrowded ? byName : inColumns)(pad.players, [...pad.hands].reverse(), changing);
  fill(find("#hands", HTMLElement), pad.hands.length > 0 && sheet);
}

/** @typedef {(players: string[], hands: PadHand[], changing: (hand: PadHand) => Node) => HTMLElement} Layout */

/** With none for someone who had no part in it. @param {PadHand} hand */
function scoresIn(hand) {
  const playing = withCards(hand);
  return hand.scores.map((score, player) =>
    score || playing.includes(player) ? score : undefined,
  );
}

/** @type {Layout} */
function inColumns(players, hands, changing) {
  const lineup = { players: players.map((name) => ({ name })), seat: null };
  const rows = hands.flatMap((hand) => {
    const figure = figureOf(hand) || "Extra";
    const across = { colspan: `${players.length + 1}`, "data-hand": figure };
    const story = make("tr", { class: "story" }, make("td", across, hand.story, changing(hand)));
    const margin = hand.hands === 1 ? `No. ${figure}` : figure;
    return [tallyRow(lineup, margin, scoresIn(hand)), story];
  });
  const table = tallyTable(lineup, ...rows);
  table.classList.add("sheet");
  return table;
}

/** Each hand has only those who played it, with each score under its name. @type {Layout} */
function byName(players, hands, changing) {
  const lineup = { players: players.map((name) => ({ name })), seat: null };
  const items = hands.map((hand) => {
    const scores = scoresIn(hand).flatMap((score, player) => {
      if (score === undefined) return [];
      const figure = make("strong", { class: score < 0 ? "loss" : "" }, signed(score));
      return make("span", {}, make("bdi", {}, tightName(lineup, player)), " ", figure, " ");
    });
    const words = make("span", {}, hand.hands ? `${figureOf(hand)}. ${hand.story}` : hand.story);
    const story = make("p", { class: "story" }, words, changing(hand));
    return make("li", {}, make("p", { class: "named-scores" }, ...scores), story);
  });
  return make("ol", { class: "by-name" }, ...items);
}

/** @param {PadView} pad */
export function sayWhoCounts({ club, club_name, players, members, former }) {
  const facts = JSON.stringify([club, club_name, players, members, former]);
  if (facts === counted) return;
  counted = facts;
  const line = find("#counts-for", HTMLElement);
  const visitors = players.filter((_, chair) => !members[chair]).map(shortName);
  const gone = players.filter((_, chair) => former.includes(chair)).map(shortName);
  line.hidden = !club;
  fill(
    line,
    make("a", { class: "small", href: `/clubs/${club}` }, `Counts for ${club_name}`),
    visitors.length > 0 && ` Not for ${listed(visitors)}: a visitor’s hands count once they join.`,
    gone.length > 0 &&
      ` ${listed(gone)} ${gone.length > 1 ? "are" : "is"} no longer in the club, or in this season’s standings.`,
  );
}
