/** Draws a pad's totals, its hands, and whom they count for. */
/** @import { PadHand, PadView } from "#api" */
import { tallyRow, tallyTable } from "../dialogs/tally.js";
import { fill, find, make } from "../lib/dom.js";
import { listed, shortName, signed } from "../table/wording.js";

let drawn = "";

/**
 * @param {PadView} pad
 * @param {Record<string, "correct" | "remove">} waiting what waits to be done, by the hand's id
 * @param {(hand: PadHand) => void} change
 */
export function drawSheet(pad, waiting, change) {
  const facts = JSON.stringify([pad, waiting]);
  if (facts === drawn) return;
  drawn = facts;
  const best = Math.max(...pad.totals, 1);
  const totals = pad.totals.map((total, chair) =>
    make(
      "li",
      { class: total === best ? "ahead" : "" },
      make("bdi", {}, pad.players[chair] ?? ""),
      " ",
      make("strong", {}, signed(total)),
    ),
  );
  fill(find("#totals", HTMLElement), ...totals);

  const lineup = { players: pad.players.map((name) => ({ name })), seat: null };
  const rows = [...pad.hands].reverse().flatMap((hand) => {
    const { number, scores, sitting_out, story } = hand;
    const label = `Change hand ${number}`;
    const button = make(
      "button",
      { type: "button", class: "small", "aria-label": label },
      "Change",
    );
    button.onclick = () => change(hand);
    const shown = scores.map((score, chair) => (sitting_out.includes(chair) ? undefined : score));
    const cell = make(
      "td",
      { colspan: `${scores.length + 1}`, "data-hand": `${number}` },
      story,
      waiting[hand.id] === "correct" && make("strong", {}, " (a correction waits)"),
      waiting[hand.id] === "remove" ? make("strong", {}, " (waits to be removed)") : button,
    );
    return [tallyRow(lineup, `No. ${number}`, shown), make("tr", { class: "story" }, cell)];
  });
  const table = tallyTable(lineup, ...rows);
  table.classList.add("sheet");
  fill(find("#hands", HTMLElement), rows.length > 0 && table);
  sayWhoCounts(pad);
}

/** @param {PadView} pad */
function sayWhoCounts({ club, club_name, players, members, former }) {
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
