/** Amounts, as they are typed, that have to add up to zero. */
import { signed } from "../table/wording.js";

const MINUS = /^\s*[-−–—]\s*/;

/** A blank is 0, and anything but a whole number is NaN. @param {string} typed */
export function amountOf(typed) {
  const digits = MINUS.test(typed) ? typed.replace(MINUS, "") : typed.replace(/^\s*\+/, "");
  if (!/^\s*\d{0,6}\s*$/.test(digits)) return NaN;
  return MINUS.test(typed) ? 0 - Number(digits) : Number(digits);
}

/** What the minus button makes of a field. @param {string} typed */
export const withOtherSign = (typed) =>
  MINUS.test(typed) ? typed.replace(MINUS, "") : `−${typed.replace(/^\s*\+?/, "")}`;

/** @param {number[]} amounts */
export const sumOf = (amounts) => amounts.reduce((sum, amount) => sum + amount, 0);

/** @param {number[]} amounts */
export function balanceInWords(amounts) {
  const sum = sumOf(amounts);
  if (Number.isNaN(sum)) return "Use whole numbers only.";
  if (!amounts.some(Boolean)) return "They must add up to zero.";
  if (!sum) return "Adds up to zero.";
  return `${Math.abs(sum)} too ${sum > 0 ? "high" : "low"}: they add up to ${signed(sum)}.`;
}

/** What each blank field would need for the sum to be zero, if they can share it evenly. @param {string[]} typed */
export function evenShare(typed) {
  const share = -sumOf(typed.map(amountOf)) / typed.filter((text) => !text.trim()).length;
  return Number.isInteger(share) && share ? share : undefined;
}
