/** Checks a finished hand's deal against what this browser saw and added beforehand. */
/** @import { Deal, TableView } from "#api" */

import { notebook } from "../lib/storage.js";
import { sha256 } from "./sha256.js";

/** The sizes of the hands and the blind, at five seats, four and three. */
const PILES = ["6,6,6,6,6,2", "7,7,7,7,4", "10,10,10,2"];

/**
 * By table and hand: the hash as it was published, and the randomness that the server took.
 * @type {import("../lib/storage.js").Notebook<{hash: string, randomness?: string}>}
 */
export const promised = notebook("deals");

/** @typedef {{verdict: string, proof: Deal["proof"], own?: string}} Check */

/** By table and hand, for its review. @type {import("../lib/storage.js").Notebook<Check>} */
export const checks = notebook("checks");

/** @param {{id: string, number: number}} view */
export const keyOf = ({ id, number }) => `${id} ${number}`;

/** Checks a finished hand's deal, if it has a proof, and notes what was found. @param {TableView} view */
export function failsItsCheck(view) {
  if (!view.deal) return false;
  const verdict = checkDeal(view, view.deal);
  const own = promised.read(keyOf(view))?.randomness;
  checks.write(keyOf(view), { verdict, proof: view.deal.proof, own });
  return verdict === "failed";
}

/** @type {(view: TableView, deal: Deal) => "failed" | "checked" | "shuffled here"} */
export function checkDeal(view, { proof, piles, chairs }) {
  const before = promised.read(keyOf(view));
  const seed = [proof.secret, ...proof.randomness].join(":");
  const cards = piles.flat();
  const places = cards.map((card) => sha256(`${seed}:${card}`));
  const first = view.sitting_out.length ? view.dealer + 1 : 0;
  const holds = [
    sha256(proof.secret) === (before?.hash ?? proof.hash),
    !before?.randomness || proof.randomness.includes(before.randomness),
    PILES.includes(piles.map((pile) => pile.length).join()),
    cards.every((card) => /^[AKQJT987][CSHD]$/.test(card)),
    places.every((place, at) => (places[at - 1] ?? "") < place),
    chairs.every((chair, seat) => chair === (first + seat) % view.players.length),
    matchesThePlay(view, piles, chairs),
  ];
  if (!holds.every(Boolean)) return "failed";
  return before?.randomness ? "shuffled here" : "checked";
}

/** @type {(view: TableView, piles: string[][], chairs: number[]) => boolean} */
function matchesThePlay({ history, picker, seat, hand }, piles, chairs) {
  /** @type {(holder: number | null, card: string) => boolean} */
  const had = (holder, card) =>
    [piles[chairs.indexOf(holder ?? -1)], holder === picker ? piles.at(-1) : []]
      .flat()
      .includes(card);
  const laid = history.filter(([, action]) => /^(play|bury)/.test(action));
  return (
    hand.every((card) => had(seat, card)) &&
    laid.every(([holder, action]) =>
      action
        .split(" ")
        .slice(1)
        .every((card) => had(holder, card)),
    )
  );
}
