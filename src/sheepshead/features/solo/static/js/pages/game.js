/** Starts the page: finds what the address asks for, and opens it. */

/** @import { Profile, TableView } from "#api" */
import { find, findAll } from "../lib/dom.js";
import { startPage } from "../lib/start.js";
import { notebook } from "../lib/storage.js";
import { api } from "../net/api.js";
import { leaveTable } from "../net/live-table.js";
import { carry, host, join, showFront } from "./front.js";
import { adopt, sitAt, startGame } from "./room.js";

const [, place, id = ""] = location.pathname.split("/");
/** @type {import("../lib/storage.js").Notebook<string>} */
const visits = notebook("visits");
const today = new Date().toDateString();
const isBackOnANewDay = (visits.read("last") ?? today) !== today;
visits.write("last", today);

/** @type {(profile: Profile, unfinished: TableView[]) => Promise<unknown>} */
async function open(profile, unfinished) {
  if (place === "carry") return carry();
  if (place === "table") return api.table(id).then(sitAt, () => leaveTable(id));
  if (place === "friends" || place === "join") {
    const view =
      unfinished.find((table) => table.id === id) ??
      (await (id ? join(id, profile) : host(profile)));
    adopt(await api.profile());
    return sitAt(view);
  }
  // Someone who only plays solo goes straight to the cards, but for a day's first visit.
  const [only, another] = unfinished;
  const hasAChoice = another || only?.friends || only?.day || isBackOnANewDay;
  if (place === "tables" || hasAChoice) return showFront(profile, unfinished);
  const newest = only ?? (await api.newestTable());
  if (newest && !newest.friends && !newest.day) return sitAt(newest);
  return profile.rules && !newest ? startGame() : showFront(profile, []);
}

/** @param {TableView[]} unfinished */
function offerSoloGames(unfinished) {
  for (const choice of findAll("[data-partner]")) {
    const partner = choice.dataset.partner === "called-ace" ? "called-ace" : "jack-of-diamonds";
    choice.addEventListener("click", () => startGame({ chosen: { partner } }));
  }
  find("#play-solo", HTMLElement).addEventListener("click", () => {
    const solo = unfinished.find((table) => !table.friends && !table.day);
    if (solo) location.assign(`/table/${solo.id}`);
    else startGame({ otherwise: unfinished[0]?.next_rules ?? { partner: "called-ace" } });
  });
}

startPage(async () => {
  const [profile, unfinished] = await Promise.all([api.profile(), api.unfinishedTables()]);
  offerSoloGames(unfinished);
  find("#discarded", HTMLElement).hidden = location.hash !== "#discarded";
  adopt(profile);
  await open(profile, unfinished);
});
