/** What a table with strangers adds to the page: a line that says how things stand, with the clock. */
/** @import { Friends, Person, TableView } from "#api" */
/** @import { Tell } from "./people.js" */
import { announce } from "../lib/announcer.js";
import { fill, find, make } from "../lib/dom.js";
import { SheepsheadTable } from "../table/table.js";
import { nameOf, oneself, shortName } from "../table/wording.js";
import { showDoor } from "./door.js";
import { offerToStayTogether } from "./staying-together.js";
import { clockFace, showClock } from "./turn-clock.js";

const table = find("sheepshead-table", SheepsheadTable);
const standing = make("span", { class: "standing" });
const line = make("p", { class: "table-line", hidden: "" }, standing, clockFace);
const welcome = make("p", { class: "sitting-out newcomer", hidden: "" });
const leave = make(
  "button",
  { type: "button", hidden: "" },
  make("strong", {}, "Leave the table"),
  " ",
  make("small", {}, "A computer player takes your seat."),
);
const sheet = make("link", { rel: "stylesheet", href: "/static/css/open-table.css" });

/** The table waits for this, so that nothing moves once it is drawn. */
export const dressed = new Promise((resolve) => {
  sheet.onload = sheet.onerror = resolve;
});
document.head.append(sheet);
table.append(welcome);
find("#menu .menu", HTMLElement).append(leave);
leave.onclick = () => {
  find("#menu", HTMLDialogElement).close();
  find("#leave", HTMLElement).click();
};

/** @type {(view: TableView, live: boolean, tell: Tell) => void} */
export function showOpenTable(view, live, tell) {
  const [{ friends }, me] = [view, oneself(view)];
  if (!friends || !me) return;
  const inLobby = view.phase === "waiting";
  const home = inLobby ? find("#lobby", HTMLElement) : find(".prompt", HTMLElement, table);
  if (line.parentElement !== home) home.append(line);
  line.hidden = leave.hidden = !friends.runs_itself;
  table.classList.toggle("runs-itself", friends.runs_itself);
  const news = pressingNews(view, friends, me);
  if (news && news !== standing.textContent) announce(`${news}.`);
  standing.textContent = news || howThingsStand(view, friends);
  standing.classList.toggle("pressing", Boolean(news));
  if (me.coming && welcome.hidden) announce("You are dealt in at the next hand.");
  welcome.hidden = !me.coming || view.seat !== null || me.seat === null;
  if (!welcome.hidden) greet(view, me.seat ?? 0);
  showClock(view, live);
  showDoor(view, friends, me, tell);
  offerToStayTogether(view, friends, me, tell);
  find("#host-decides", HTMLElement).textContent = friends.people.some(({ host }) => host)
    ? "The host chooses this table’s rules and computer players. Your choices are for your own games."
    : "This table keeps its rules and computer players. Your choices are for your own games.";
}

/** @type {(view: TableView, seat: number) => void} */
function greet(view, seat) {
  const whose = view.players[seat]?.bot ? `, in ${nameOf(view, seat)}’s seat` : "";
  fill(welcome, `You are dealt in next hand${whose}. `, make("small", {}, "Watch until then."));
}

/** What the player must not miss. @type {(view: TableView, friends: Friends, me: Person) => string} */
function pressingNews(view, { runs_itself, others_moved, people }, me) {
  if (!runs_itself) return "";
  if (me.stand_in && !me.away) return "Your time ran out";
  if (me.parting) return "You leave after this hand";
  if (others_moved) return view.clock ? "Own table ready" : "Your own table is ready: see People";
  const asks = people.find(({ keeps }) => keeps);
  const isAsked = asks && !me.keeps && me.seat !== null && view.result && !view.winners.length;
  return isAsked ? `${shortName(asks.name)} would keep this table` : "";
}

/** Beside a clock there is room for few words. @type {(view: TableView, friends: Friends) => string} */
function howThingsStand({ clock }, { open, people }) {
  const [first, second] = people.filter(({ coming, you }) => coming && !you);
  if (second) return clock ? "More are joining" : "Newcomers join next hand";
  if (first) return `${shortName(first.name)} ${clock ? "is joining" : "joins next hand"}`;
  if (!open) return "Closed to newcomers";
  return people.length > 1 ? "Open table" : "Open table: anyone may join you";
}
