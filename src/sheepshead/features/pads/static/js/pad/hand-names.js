/**
 * What the lines of a pad are called. Only hands that were played are counted, so a penalty or a
 * doubler takes no number, and a paper sheet takes one for each of its hands.
 */
/** @import { PadHand } from "#api" */

/** @typedef {{passed?: boolean | null, kind?: string, hands?: number | null}} Line a hand, or its facts */

/** @param {Line} line */
export const countsAs = ({ passed, kind, hands }) =>
  passed || kind === "thrown-in" ? 0 : (hands ?? 1);

/** Such as "hand 7", "hands 1 to 20" or "the penalty after hand 7". @type {(line: Line, earlier: number) => string} */
export function nameOf(line, earlier) {
  const count = countsAs(line);
  if (count > 1) return `hands ${earlier + 1} to ${earlier + count}`;
  if (count === 1) return `hand ${earlier + 1}`;
  const what = line.passed || line.kind === "thrown-in" ? "doubler" : "penalty";
  return `the ${what} ${earlier ? `after hand ${earlier}` : "before hand 1"}`;
}

/** @param {PadHand} hand */
export const called = (hand) => nameOf(hand, hand.earlier);

/** @param {PadHand} hand */
export const titled = (hand) => called(hand).replace(/^./, (first) => first.toUpperCase());

/** For the sheet's margin: "7", "1–20", or nothing. @param {PadHand} hand */
export function figureOf({ hands, earlier }) {
  return hands > 1 ? `${earlier + 1}–${earlier + hands}` : hands ? `${earlier + 1}` : "";
}
