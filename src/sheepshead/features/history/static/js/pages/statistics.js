/** The statistics page: opening records, erasing, and dates in the player's own time. */

import { find, findAll } from "../lib/dom.js";
import { keepLooking } from "../lib/poll.js";
import { forgetEverything, seatNames } from "../lib/storage.js";
import { guardTaps } from "../lib/tap-guard.js";
import { ask } from "../net/api.js";
import { openHandsFrom } from "./importing.js";

const GRADING_MS = 4000;

const erase = find("#erase", HTMLDialogElement);

openHandsFrom(find("#import", HTMLFormElement));
find("#ask-to-erase", HTMLElement).addEventListener("click", async () => {
  const sentences = await ask("/api/clubs/if-erased");
  if (erase.open) return;
  find("#clubs-if-erased", HTMLElement).textContent = sentences.join(" ");
  erase.returnValue = "";
  erase.showModal();
});
erase.addEventListener("close", async () => {
  if (erase.returnValue !== "erase") return;
  await ask("/api/me", undefined, { method: "DELETE" });
  forgetEverything();
  find("main", HTMLElement).replaceChildren(find("#erased", HTMLTemplateElement).content);
  find("h1", HTMLElement).focus();
  scrollTo(0, 0);
});
for (const time of findAll("[data-at]")) {
  const at = new Date(Number(time.dataset.at) * 1000);
  time.textContent = at.toLocaleDateString(undefined, { dateStyle: "medium" });
}
for (const link of findAll("[data-names]")) {
  const cards = seatNames.key(link.getAttribute("href") ?? "");
  seatNames.book.write(cards, JSON.parse(link.dataset.names ?? "[]"));
}
keepLooking(GRADING_MS, async () => {
  const progress = document.getElementById("progress");
  if (!progress?.querySelector("[data-grading]")) return;
  const reply = await fetch("/statistics/progress");
  if (reply.ok) progress.innerHTML = await reply.text();
});
guardTaps();
