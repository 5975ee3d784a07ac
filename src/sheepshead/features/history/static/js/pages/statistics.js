/** The statistics page: opening records, and dates in the player's own time. */

import { find, findAll } from "../lib/dom.js";
import { keepLooking } from "../lib/poll.js";
import { seatNames } from "../lib/storage.js";
import { guardTaps } from "../lib/tap-guard.js";
import { tablesOfPastHands } from "../review/past-tables.js";
import { openHandsFrom } from "./importing.js";

const GRADING_MS = 4000;

openHandsFrom(find("#import", HTMLFormElement));
for (const time of findAll("[data-at]")) {
  const at = new Date(Number(time.dataset.at) * 1000);
  time.textContent = at.toLocaleDateString(undefined, { dateStyle: "medium" });
}
for (const link of findAll("[data-names]")) {
  const cards = seatNames.key(link.getAttribute("href") ?? "");
  seatNames.book.write(cards, JSON.parse(link.dataset.names ?? "[]"));
  const { code = "", table: id = "", number } = link.dataset;
  tablesOfPastHands.write(code, { id, number: Number(number) });
}
keepLooking(GRADING_MS, async () => {
  const progress = document.getElementById("progress");
  if (!progress?.querySelector("[data-grading]")) return;
  const reply = await fetch("/statistics/progress");
  if (reply.ok) progress.innerHTML = await reply.text();
});
guardTaps();
