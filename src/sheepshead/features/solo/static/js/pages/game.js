/** Starts the page: finds what the address asks for, and opens it. */

/** @import { Profile, TableView } from "#api" */
import { findAll } from "../lib/dom.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { notebook } from "../lib/storage.js";
import { api } from "../net/api.js";
import { leaveTable } from "../net/live-table.js";
import { adopt, offerTheDevice, sitAt, startGame } from "./room.js";

const [, place, id = ""] = location.pathname.split("/");
const welcome = document.getElementById("welcome");
/** @type {import("../lib/storage.js").Notebook<string>} */
const visits = notebook("visits");
const today = new Date().toDateString();
const isBackOnANewDay = (visits.read("last") ?? today) !== today;
visits.write("last", today);

const goHome = () => location.replace("/home");
const isSolo = (/** @type {TableView} */ view) => !view.friends && !view.day;
/** @type {(partner: unknown) => Profile["rules"]} */
const rulesWith = (partner) => ({
  partner: partner === "jack-of-diamonds" ? partner : "called-ace",
});

/** @type {(profile: Profile, unfinished: TableView[]) => Promise<unknown>} */
async function open(profile, unfinished) {
  if (place === "table") return api.table(id).then(sitAt, () => leaveTable(id));
  if (place === "play") return playSolo(unfinished);
  if (place === "friends" || place === "join" || place === "carry") {
    const { carry, host, join } = await import("./panels.js");
    if (place === "carry") return carry();
    const view =
      unfinished.find((table) => table.id === id) ??
      (await (id ? join(id, profile) : host(profile)));
    adopt(await api.profile());
    return sitAt(view);
  }
  if (welcome) return offerPartnerRules(welcome);
  // The server took this for a solo player, or could not tell.
  const [newest = await api.newestTable(), another] = unfinished;
  if (!newest) return profile.rules ? startGame() : goHome();
  return isSolo(newest) && !another ? sitAt(newest) : goHome();
}

/** @param {TableView[]} unfinished */
function playSolo(unfinished) {
  const solo = unfinished.find(isSolo);
  if (solo) return sitAt(solo);
  const partner = new URLSearchParams(location.search).get("partner");
  return startGame({ otherwise: unfinished[0]?.next_rules ?? rulesWith(partner) });
}

/** @param {HTMLElement} firstVisit */
function offerPartnerRules(firstVisit) {
  for (const choice of findAll("[data-partner]")) {
    const chosen = rulesWith(choice.dataset.partner);
    choice.addEventListener("click", () => startGame({ chosen }));
  }
  pageIsReady();
  firstVisit.hidden = false;
}

// The signal may go before the table is set.
offerTheDevice(place === "table" ? id : "");
// On a day's first visit, a solo player is shown that there are new daily deals.
if (isBackOnANewDay && !place && !welcome) goHome();
else
  startPage(async () => {
    const [profile, unfinished] = await Promise.all([api.profile(), api.unfinishedTables()]);
    adopt(profile);
    await open(profile, unfinished);
  });
