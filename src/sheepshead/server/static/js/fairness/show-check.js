/** Explains the check of a deal. */
import { fill, find, findAll, make } from "../lib/dom.js";

/** @param {import("./check-deal.js").Check} [check] */
export function showDealCheck(check) {
  if (!check) return;
  const { verdict, proof, own } = check;
  const dialog = find("#deal-check", HTMLDialogElement);
  for (const words of findAll("[data-verdict]", dialog)) {
    words.hidden = words.dataset.verdict !== verdict;
  }
  const rows = [
    ["Hash", proof.hash],
    ["Secret", proof.secret],
    ...proof.randomness.map((one) => [one === own ? "From this browser" : "From another", one]),
  ];
  fill(
    find("dl", HTMLElement, dialog),
    ...rows.flatMap(([name = "", value = ""]) => [
      make("dt", {}, make("strong", {}, name)),
      make("dd", {}, value),
    ]),
  );
  dialog.showModal();
}
