/** What a table of friends adds to the page: the lobby, the call to one's turn, and slow players. */
/** @import { TableView } from "#api" */
/** @import { Tell } from "./people.js" */
import { announce } from "../lib/announcer.js";
import { find } from "../lib/dom.js";
import { sound } from "../table/sound.js";
import { SheepsheadTable } from "../table/table.js";
import { oneself, shortName } from "../table/wording.js";
import { showOpenTable } from "./open-table.js";
import { drawPeople } from "./people.js";
import { showSameName } from "./same-name.js";

export { dressed } from "./open-table.js";

const TITLE = document.title;
const table = find("sheepshead-table", SheepsheadTable);
const hurry = find(".hurry", HTMLButtonElement);
const comeBack = find(".come-back", HTMLButtonElement);
/** @type {TableView | undefined} */
let before;
let calledAt = "";
let slowTimer = 0;
/** The move that the table awaits, and since when this page has known of it. */
let waiting = { for: "", since: 0 };

/** @param {TableView | undefined} view */
const momentOf = (view) => `${view?.id} ${view?.number} ${view?.history.length}`;

/** @type {(view: TableView, live: boolean, tell: Tell) => void} */
export function showCompany(view, live, tell) {
  const { friends } = view;
  const inLobby = Boolean(friends) && view.phase === "waiting";
  find("#lobby", HTMLElement).hidden = !inLobby;
  table.hidden = inLobby;
  find("#new-game", HTMLElement).hidden = Boolean(friends);
  find("#show-people", HTMLElement).hidden = !friends || inLobby;
  find("#show-scores", HTMLElement).hidden = inLobby;
  const ownTurn = Boolean(friends) && live && !view.result && view.legal.length > 0;
  document.title = ownTurn ? `Your turn · ${TITLE}` : TITLE;
  if (ownTurn && calledAt !== momentOf(view) && view.history.at(-1)?.[0] !== view.seat) {
    calledAt = momentOf(view);
    sound.yourTurn();
  }
  if (friends) {
    drawPeople(view, friends, tell);
    announceChanges(view);
  }
  showOpenTable(view, live, tell);
  showSameName(view, tell);
  offerToComeBack(view, tell);
  watchForSlowness(view, tell);
  before = view;
}

/** @param {TableView} view */
function announceChanges(view) {
  if (before?.id !== view.id) return;
  for (const { key, name, you, away, host, stand_in } of view.friends?.people ?? []) {
    const was = before.friends?.people.find((person) => person.key === key);
    const subject = you ? "You are" : `${shortName(name)} is`;
    if (!was) announce(`${subject} here.`);
    else if (was.away !== away) announce(`${subject} ${away ? "away" : "back"}.`);
    if (was && you && stand_in && !was.stand_in) announce("The computer is playing for you.");
    if (was && host && !was.host) announce(`${subject} now the host.`);
  }
}

/** @type {(route: string, tell: Tell) => void} */
function press(route, tell) {
  table.buttonPressed();
  tell(route);
}

/**
 * This button never rests with the other controls, since any tap shows that the player is back.
 * @type {(view: TableView, tell: Tell) => void}
 */
function offerToComeBack(view, tell) {
  const me = oneself(view);
  const wasOffered = !comeBack.hidden;
  comeBack.hidden = !me?.stand_in || me.away;
  comeBack.onclick = () => press("back", tell);
  if (wasOffered && comeBack.hidden) table.pauseTaps();
  if (!wasOffered && !comeBack.hidden) comeBack.scrollIntoView({ block: "nearest" });
}

/**
 * Any view may change the wait, or whether this player may ask, so each sets the timer afresh.
 * @type {(view: TableView, tell: Tell) => void}
 */
function watchForSlowness(view, tell) {
  const { turn, friends } = view;
  const slow = friends?.people.find(
    ({ seat, coming }) => turn !== null && seat === turn && !coming,
  );
  const wait = `${momentOf(view)} ${slow?.key} ${slow?.stand_in} ${friends?.paused}`;
  if (wait !== waiting.for) waiting = { for: wait, since: performance.now() };
  clearTimeout(slowTimer);
  const mayAsk = oneself(view)?.seat !== null && comeBack.hidden && !friends?.runs_itself;
  if (!friends || !slow || slow.you || slow.stand_in || !mayAsk) return showHurry(false);
  hurry.textContent = `Let the computer play for ${shortName(slow.name)}`;
  hurry.onclick = () => table.admitsTap() && press("hurry", tell);
  const left = waiting.since + friends.grace * 1000 - performance.now();
  showHurry(left <= 0);
  if (left > 0) slowTimer = setTimeout(showHurry, left, true);
}

/** @param {boolean} shown */
function showHurry(shown) {
  const appears = shown && hurry.hidden;
  hurry.hidden = !shown;
  if (appears) table.pauseTaps();
}
