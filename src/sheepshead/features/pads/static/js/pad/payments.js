/** Draws who pays whom, on a pad that has a worth for a point. */
/** @import { Scorekeeper } from "./scorekeeper.js" */
import { fill, find, make, refill } from "../lib/dom.js";
import { shortName } from "../table/wording.js";
import { dollars, worthInWords } from "./settings-changes.js";

/** @param {Scorekeeper} keeper */
export function drawPayments({ pad, outlook, outbox }) {
  const name = (/** @type {number} */ player) => shortName(pad.players[player] ?? "");
  // They would leave out what waits.
  const waits = outbox.waiting.length > 0;
  const payments = waits ? [] : (pad.settle_up ?? []);
  const lines = payments.map(({ from, to, cents }) =>
    make(
      "li",
      { class: "line" },
      make("span", {}, `${name(from)} pays ${name(to)} `),
      make("strong", {}, dollars(cents)),
    ),
  );
  const why = waits ? " The payments will be here when everything is sent." : " Nobody owes.";
  find("#settle-up", HTMLElement).hidden = !outlook.cents;
  fill(find("#worth", HTMLElement), `${worthInWords(outlook.cents)}.`, !lines.length && why);
  refill(find("#payments", HTMLElement), lines);
}
