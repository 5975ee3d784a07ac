/** The notes after a review's link, which say whose seat it is and who made its moves. */
/** @import { Review } from "#api" */
import { make } from "../lib/dom.js";
import { reviewPage } from "../net/api.js";
import { nameOf, shortName } from "../table/wording.js";

/** The seat's actions that the reader did not make. @param {URLSearchParams} notes */
export const othersIn = (notes) =>
  (notes.get("others")?.match(/\d+/g) ?? []).slice(0, 50).map(Number);

/** @type {(notes: URLSearchParams, name?: string) => string} */
export function openingFor(notes, name) {
  const seat = notes.get("seat");
  const someUngraded = othersIn(notes).length > 0;
  if (seat === "borrowed")
    return `In this review, “you” means ${shortName(name || "another player")}.`;
  if (seat === "par") return "Here “you” means par.";
  if (seat === "shared") {
    const how = someUngraded ? "Those are not graded." : "They are graded here as yours.";
    return `The computer made some of your moves in this hand. ${how}`;
  }
  return someUngraded ? "The moves from before you took over are not graded." : "";
}

/**
 * In another seat's review, the seat that the reader began with, and that review's own notes.
 * @param {URLSearchParams} notes
 * @param {string} [ownName]
 */
export function firstSeat(notes, ownName) {
  const [, seat, query = ""] = notes.get("first")?.match(/^(\d) (.*)$/) ?? [];
  if (!seat) return undefined;
  const itsNotes = new URLSearchParams(query);
  const isPar = itsNotes.get("seat") === "par";
  return {
    seat: Number(seat),
    notes: itsNotes,
    isPar,
    name: isPar ? "Par" : ownName || "Guest",
  };
}

/** @type {(notes: URLSearchParams, review: Review) => (HTMLElement | false)[]} */
export function seatLinks(notes, { seat, codes, moments: [dealt] }) {
  const first = firstSeat(notes);
  const borrowed = new URLSearchParams(notes);
  if (notes.get("seat") !== "borrowed") borrowed.set("first", `${seat} ${notes}`);
  borrowed.set("seat", "borrowed");
  for (const ofThisSeat of ["par", "others"]) borrowed.delete(ofThisSeat);
  return codes.map((code, other) => {
    if (other === seat || !dealt) return false;
    if (other !== first?.seat) {
      return make("a", { href: `${reviewPage(code)}?${borrowed}` }, nameOf(dealt.view, other));
    }
    return make(
      "a",
      { href: withNotes(reviewPage(code), first.notes) },
      first.isPar ? "Par" : "Your own seat",
    );
  });
}

/** Whoever is sent it must not take a bot's moves for the sender's either. @param {URLSearchParams} notes */
export function sharedPath(notes) {
  const kept = othersIn(notes).length
    ? [...notes].filter(([name]) => ["seat", "others"].includes(name))
    : [];
  return withNotes(location.pathname.replace(/^\/device/, ""), new URLSearchParams(kept));
}

/** @type {(path: string, notes: URLSearchParams) => string} */
const withNotes = (path, notes) => (`${notes}` ? `${path}?${notes}` : path);
