/** The room: the game on the table, the bar above it, and the player's settings. */
/** @import { NewSettings, Profile, TableView } from "#api" */

import { showPastTricks } from "../dialogs/past-tricks.js";
import { showRules } from "../dialogs/rules.js";
import { showScores } from "../dialogs/score-sheet.js";
import { onSettingsChange, showSettings } from "../dialogs/settings.js";
import { forgetTouches, refreshSettings, sayWhenTheyApply } from "../dialogs/settings-form.js";
import { changeFor, choosesAt, settingsAt } from "../dialogs/table-settings.js";
import { addRandomness } from "../fairness/add-randomness.js";
import { checks, keyOf } from "../fairness/check-deal.js";
import { meanwhile, showFailure, showRefusedSetting } from "../lib/banner.js";
import { confirmed } from "../lib/dialogs.js";
import { find, make } from "../lib/dom.js";
import { prefer, regularsTalk } from "../lib/preferences.js";
import { pageIsReady } from "../lib/start.js";
import { isSet, thisTab, wayBack } from "../lib/storage.js";
import { playersFor, sizeOf } from "../lib/table-size.js";
import { onWake } from "../lib/wake.js";
import { api, source, tablePage } from "../net/api.js";
import { LiveTable } from "../net/live-table.js";
import { followUpgrades } from "../net/reload-on-upgrade.js";
import { keepSetting, sendSettings, withFirstRules, withUnsent } from "../net/unsent-settings.js";
import { LEAVE, NEW_GAME, REMATCH, wayOut } from "../table/choices.js";
import { sound } from "../table/sound.js";
import { SheepsheadTable } from "../table/table.js";
import { oneself } from "../table/wording.js";

const table = find("sheepshead-table", SheepsheadTable);

/** @type {LiveTable | undefined} */
let game;
/** @type {Profile} */
let profile;
/** Requests go one at a time, so that each sees the one before. */
let errands = Promise.resolve();
/** The latest request to the table, until it is answered. @type {{words: string, done: Promise<void>} | undefined} */
let waiting;
let refreshes = 0;
let starting = false;
/** A solo game does not fetch it. @type {typeof import("../friends/friends-table.js") | undefined} */
let company;
/** @type {typeof import("../talk/talk.js") | undefined} */
let talk;
/** @type {Promise<typeof import("../learn/table-coach.js")> | undefined} */
let coaching;
/** @type {typeof import("../talk/regulars.js") | undefined} */
let regulars;
let fetchingRegulars = false;

/** @param {() => Promise<unknown>} errand */
function inTurn(errand) {
  const done = errands.then(errand).then(() => {});
  errands = done.catch(() => {});
  return done;
}

/** Tapped again while it waits for a signal, it is still one request. @type {import("../friends/people.js").Tell} */
function tell(route, body) {
  const words = JSON.stringify([route, body]);
  if (waiting?.words === words) return waiting.done;
  const done = inTurn(async () => game?.tell(route, body)).finally(() => {
    if (waiting?.done === done) waiting = undefined;
  });
  waiting = { words, done };
  return done;
}

/** @param {Profile} latest */
export function adopt(latest) {
  profile = withUnsent(latest);
  prefer(profile);
  table.redraw();
  if (game) regulars?.follow(game.view);
  if (profile.coach) coaching ??= callTheCoach();
}

async function callTheCoach() {
  const code = await import("../learn/table-coach.js");
  table.coach = new code.TableCoach(table, () => profile, save);
  return code;
}

/** Their script comes a moment after the player's first turn, which must not wait for it. @param {TableView} view */
function hearTheRegulars(view) {
  regulars?.follow(view);
  const isSettled = view.legal.length || view.hands_out || view.friends;
  if (fetchingRegulars || !isSettled || !regularsTalk(view)) return;
  fetchingRegulars = true;
  const fetchThem = async () => {
    const code = await import("../talk/regulars.js");
    await code.dressed;
    regulars = code;
    if (game) code.follow(game.view);
  };
  setTimeout(() => fetchThem().catch(() => {}), 1000);
}

/** @param {Partial<NewSettings>} changes */
function save(changes) {
  const view = game?.latest;
  const here = view && !source.device ? changeFor(view, changes) : undefined;
  keepSetting(withFirstRules(changes, profile, view?.next_rules), here);
  adopt(profile);
  return inTurn(sendSettings).finally(() => void refreshProfile());
}

/** It holds up no move while it waits for a signal. */
async function refreshProfile() {
  const asked = ++refreshes;
  const latest = await api.profile();
  if (asked === refreshes) adopt(latest);
}

/** @param {TableView} view */
const lookBackOver = (view) =>
  import("../review/game-overview.js").then((code) => code.offerOverview(view, table), showFailure);

/** `club` never leaves the book. @param {TableView} view */
const offerWhy = (view) =>
  view.bots !== "club" &&
  import("../review/off-book.js").then(
    (code) => code.offerAtTheResult(view, table),
    () => {},
  );

/** @param {TableView} view */
const offerToKeep = (view) =>
  import("../keeping/offer-after-a-win.js").then(
    (code) => code.offerAfterAWin(view, table),
    () => {},
  );

/** @param {TableView} view */
const suggestALevel = (view) =>
  import("../learn/next-level.js").then(
    (code) =>
      code.suggestNextLevel(view, table, (bots) => {
        save({ bots }).catch(showRefusedSetting);
        startGame();
      }),
    () => {},
  );

/** @param {string} id of the table to come back to, or empty */
export function offerTheDevice(id) {
  if (source.device || !isSet("device-release")) return;
  meanwhile.link = make("a", { class: "button", href: "/device" }, "Play a separate game");
  meanwhile.link.onclick = () => void (id && wayBack.write("device", id));
}

/** @param {TableView} view */
export async function sitAt(view) {
  offerTheDevice(view.id);
  const past = (profile.coach && (await (await coaching)?.leadUpTo(view))) || [];
  if (view.friends) {
    [company, talk] = await Promise.all([
      import("../friends/friends-table.js"),
      import("../talk/talk.js"),
    ]);
    await Promise.all([company.dressed, talk.startTalk(save)]);
  }
  if (view.practice) (await import("./practice.js")).showWaysBack(view);
  find("#practice", HTMLElement).hidden = !view.practice;
  pageIsReady();
  document.getElementById("welcome")?.remove();
  find("#room", HTMLElement).hidden = false;
  if (location.pathname !== "/" || view.friends || view.day)
    history.replaceState(history.state, "", tablePage(view.id));
  const back = find("#way-back", HTMLAnchorElement);
  back.hidden = !view.practice && !view.day;
  find("#new-game", HTMLElement).hidden ||= Boolean(view.day);
  game?.close();
  let wasOver = Boolean(view.result);
  let shuffledFor = "";
  /** @type {(shown: TableView, live: boolean) => void} */
  const onShown = (shown, live) => {
    const { result, winners, seat, friends, next_deal_hash } = shown;
    company?.showCompany(shown, live, tell);
    talk?.showTalk(shown);
    hearTheRegulars(shown);
    back.href = wayOut(shown).path;
    find("strong", HTMLElement, back).textContent = wayOut(shown).label;
    const dealComing = friends ? oneself(shown)?.seat !== null : !winners.length;
    if (
      (result || shown.phase === "waiting") &&
      dealComing &&
      next_deal_hash &&
      next_deal_hash !== shuffledFor
    ) {
      shuffledFor = next_deal_hash;
      inTurn(async () => game?.addRandomness(shown));
    }
    // When the game is over, New game is under the thumb instead.
    find("#new-game", HTMLElement).classList.toggle("stood-down", winners.length > 0);
    const isAGame = !shown.practice && !shown.day;
    if (!wasOver && result && seat !== null) {
      if (winners.includes(seat) && isAGame) sound.winTheGame();
      else if (result.winners.includes(seat)) sound.win();
    }
    wasOver = Boolean(result);
    if (result && shown.players.some(({ bot }) => bot)) offerWhy(shown);
    if (winners.length && seat !== null && isAGame) lookBackOver(shown);
    if (source.device) return;
    if (seat !== null && winners.includes(seat) && isAGame && !friends?.runs_itself)
      offerToKeep(shown);
    if (seat !== null && winners.includes(seat) && isAGame && !friends) suggestALevel(shown);
  };
  game = new LiveTable(table, view, onShown, past);
}

/**
 * Starts a solo game, and leaves the one on the table.
 * @param {{chosen?: Profile["rules"], otherwise?: Profile["rules"]}} rules those just chosen, or
 *   those to play by if the player has saved none
 */
export function startGame({ chosen, otherwise } = {}) {
  if (starting) return;
  starting = true;
  inTurn(async () => {
    // Another tab may have changed the settings.
    adopt(await (chosen ? api.changeProfile({ rule_changes: chosen }) : api.profile()));
    const [{ bots, length }, left] = [profile, game?.view];
    const rules = profile.rules ?? otherwise ?? left?.next_rules;
    if (!rules) return;
    const players = playersFor(sizeOf({ ...profile, rules }));
    const undealt = await api.startGame({
      rules,
      players,
      bots,
      length,
      wait_for_randomness: true,
    });
    game?.close();
    if (left?.practice === false && !left.day && !left.winners.length) api.tell(left.id, "leave");
    await addRandomness(undealt);
    const view = await api.table(undealt.id);
    // Someone who sits out first sees the hand from its deal, though the bots are far ahead.
    const events = view.hands_out ? await api.events(view.id, undealt.version) : [];
    await sitAt(events.find(({ type }) => type === "dealt")?.view ?? view);
  })
    .catch(showFailure)
    .finally(() => {
      starting = false;
    });
}

/** @type {(selector: string, act: (view: TableView) => unknown) => void} */
function onPress(selector, act) {
  find(selector, HTMLElement).addEventListener("click", () => game && act(game.view));
}

/** @param {string} selector */
const opening = (selector) => () => find(selector, HTMLDialogElement).showModal();

function openSettings() {
  if (!game) return;
  const view = game.latest;
  find("#host-decides", HTMLElement).hidden = oneself(view)?.host !== false;
  find("#same-for-all", HTMLElement).hidden = !view.day;
  const open = view.phase === "waiting" && oneself(view)?.host;
  find("#table-size", HTMLElement).hidden = Boolean(view.friends) && !open;
  sayWhenTheyApply(view.friends ? choosesAt(view) : !view.day && !view.practice);
  showSettings(settingsAt(view, profile), open ? 0 : view.players.length);
  checkSettings(game);
}

/** Another tab or device may have changed them. @param {LiveTable} playing */
async function checkSettings(playing) {
  await errands;
  const latest = api.table(playing.view.id).catch(() => playing.latest);
  await refreshProfile();
  refreshSettings(settingsAt(await latest, profile));
}

/** @param {TableView} view */
async function offerNewGame({ winners }) {
  const question = {
    title: "Start a new game?",
    words: "This game is not finished. A new one starts everyone at zero.",
    no: "Keep this game",
    yes: "Start over",
  };
  if (winners.length || (await confirmed(question))) startGame();
}

table.offerHelp();
table.onAction((action) => {
  if (!game) return;
  const playing = game;
  if (action === NEW_GAME) startGame();
  else if (action === LEAVE) location.assign(wayOut(playing.view).path);
  else if (action === REMATCH) tell(REMATCH, { version: playing.view.version });
  else if (action === "talk") talk?.toggleTalk();
  else if (action === "tricks") showPastTricks(playing.view);
  else if (action === "skip") playing.skip();
  else if (action === "hint") playing.hint();
  else if (action === "review") playing.review().catch(showFailure);
  else if (action === "undo") playing.undo(inTurn);
  else {
    const seen = playing.view;
    inTurn(() => playing.act(action, seen));
  }
});
onPress(".deal-check", async (view) =>
  (await import("../fairness/show-check.js")).showDealCheck(checks.read(keyOf(view))),
);
onPress("#show-trump", opening("#trump"));
onPress("#show-menu", opening("#menu"));
onPress("#show-people", opening("#people-dialog"));
for (const button of ["#show-scores", "#show-sheet"])
  onPress(button, (view) => showScores(view).catch(showFailure));
onPress("#show-settings", openSettings);
onPress("#change-rules", openSettings);
onPress(".rules-in-force", showRules);
onPress("#show-rules", showRules);
onPress("#start", () => tell("start"));
onPress("#leave", async ({ id, friends }) => {
  const words = "You will leave for good, and a computer player will take any seat of yours.";
  if (!(await confirmed({ title: "Leave this table?", words, no: "Stay", yes: "Leave" }))) return;
  game?.close();
  game = undefined;
  const home = friends?.runs_itself ? `/home?left=${id}` : "/home";
  await api.tell(id, "leave").finally(() => location.assign(home));
});
onPress("#new-game", offerNewGame);
onPress("#start-resized", (view) => {
  find("#settings", HTMLDialogElement).close();
  return offerNewGame(view);
});
onSettingsChange(save);
followUpgrades(() => (source.device ? undefined : game?.view.id));
onWake(() => {
  if (!game) return;
  game.catchUp();
  inTurn(sendSettings).catch(showRefusedSetting);
  forgetTouches();
  checkSettings(game);
});
// The Back button can bring back a first visit that is over.
addEventListener("pageshow", ({ persisted }) => persisted && !game && location.reload());
addEventListener("pagehide", () => thisTab.write("table", game ? tablePage(game.view.id) : "/"));
