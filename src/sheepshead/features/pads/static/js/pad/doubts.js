/** The parts of a question about a change that waited. */
/** @import { PadHand } from "#api" */
import { titled } from "./hand-names.js";

/** @typedef {[whose: "On the pad" | "From this phone", words: string]} Line */

/** @type {(theirs: string[], mine: string) => Line[]} */
export const compared = (theirs, mine) => [
  ...theirs.map((words) => /** @type {Line} */ (["On the pad", words])),
  ["From this phone", `${mine}.`],
];

/** @param {PadHand} hand */
export const told = (hand) => `${titled(hand)}: ${hand.story}.`;

/** The question for a change that later news may have overtaken. @type {(news: string[], mine: string) => import("./changes.js").Doubt["question"]} */
export const overtaken = (news, mine) => ({
  title: "The pad was changed meanwhile",
  lines: compared(news, mine),
  no: "Leave it as it is",
  yes: "Make my change",
});
