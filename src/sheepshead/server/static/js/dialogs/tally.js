/** Tables of numbers with a column for each seat. */
/** @import { TableView } from "#api" */
import { make } from "../lib/dom.js";
import { FIVE } from "../lib/table-size.js";
import { nameOf, signed, tightName } from "../table/wording.js";

/** @import { Lineup } from "../table/wording.js" */

/** @type {(view: Lineup, ...rows: HTMLElement[]) => HTMLElement} */
export function tallyTable(view, ...rows) {
  const names = view.players.map((_, seat) =>
    make(
      "th",
      { scope: "col", class: seat === view.seat ? "own" : "", dir: "auto" },
      tightName(view, seat),
    ),
  );
  const head = make("thead", {}, make("tr", {}, make("td"), ...names));
  return make(
    "table",
    { class: view.players.length > FIVE ? "tally many" : "tally" },
    head,
    make("tbody", {}, ...rows),
  );
}

/**
 * @param {Lineup} view
 * @param {string} label
 * @param {(number | undefined)[]} values with none for a seat that sat out
 */
export function tallyRow(view, label, values) {
  const cells = values.map((value, seat) => {
    const classes = `${(value ?? 0) < 0 ? "loss" : ""} ${seat === view.seat ? "own" : ""}`;
    return make(
      "td",
      { class: classes, "data-name": nameOf(view, seat) },
      value === undefined ? "out" : signed(value),
    );
  });
  return make("tr", {}, make("th", { scope: "row" }, label), ...cells);
}

/** @type {(view: TableView) => HTMLElement} */
export function totalsRow(view) {
  const row = tallyRow(view, "Total", view.totals);
  row.className = "totals";
  return row;
}
