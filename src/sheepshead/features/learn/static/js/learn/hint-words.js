/** The table's words that hints use, and that the first steps do not teach. */

/** @type {[kind: string, use: RegExp, meaning: string][]} */
const WORDS = [
  ["word-schmear", /\bschmear/i, "To schmear is to give points to your own side’s trick."],
  ["word-draw", /\bdraw/i, "To draw trump is to lead it, so others must spend theirs."],
  ["word-out", /\bout\b(?! of| the| anyway)/, "“Out” means that another player may still hold it."],
  ["word-bank", /\bbank/, "To bank points is to bury them, safe for your side."],
  ["word-fail", /\bfail\b/, "“Fail” is any card that is not trump."],
  ["word-schneider", /\bschneider/, "Schneider is a loss with about 30 points or fewer."],
  ["word-duck", /\bduck\b/, "To duck is to lose a trick on purpose."],
];

/** @param {string} hint */
export const wordsIn = (hint) =>
  WORDS.filter(([, use]) => use.test(hint)).map(([kind, , meaning]) => ({ kind, meaning }));
