/** The room: the game on the table, the bar above it, and the player's settings. */
/** @import { NewSettings, Profile, TableView } from "#api" */

import { showPastTricks } from "../dialogs/past-tricks.js";
import { showRules } from "../dialogs/rules.js";
import { showScores } from "../dialogs/score-sheet.js";
import { onSettingsChange, refreshSettings, showSettings } from "../dialogs/settings.js";
import { addRandomness, showDealCheck } from "../fairness/add-randomness.js";
import { showFailure } from "../lib/banner.js";
import { confirmed } from "../lib/dialogs.js";
import { find } from "../lib/dom.js";
import { prefer } from "../lib/preferences.js";
import { pageIsReady } from "../lib/start.js";
import { ANY_PARTNER, FIVE, playersFor, resizing, sizeOf } from "../lib/table-size.js";
import { onWake } from "../lib/wake.js";
import { api, ask } from "../net/api.js";
import { LiveTable } from "../net/live-table.js";
import { followUpgrades } from "../net/reload-on-upgrade.js";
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
let starting = false;
/** A solo game does not fetch it. @type {typeof import("../friends/friends-table.js") | undefined} */
let company;

/** @param {() => Promise<unknown>} errand */
function inTurn(errand) {
  const done = errands.then(errand).then(() => {});
  errands = done.catch(() => {});
  return done;
}

/** @type {import("../friends/people.js").Tell} */
const tell = (route, body) => inTurn(async () => game?.tell(route, body));

/** @param {Profile} latest */
export function adopt(latest) {
  profile = latest;
  prefer(profile);
  table.redraw();
}

/** @param {Partial<NewSettings>} changes */
async function save(changes) {
  const view = game?.view;
  const { rule_changes, bots, length, players } = changes;
  // Someone who came by invitation has no rules of their own to change yet.
  const saved = profile.rules ?? { ...view?.next_rules, seats: FIVE };
  const base = rule_changes && !profile.rules?.partner && { rules: { ...ANY_PARTNER, ...saved } };
  adopt(await api.changeProfile({ ...base, ...changes }));
  if (!game || !view) return;
  const waiting = view.phase === "waiting";
  const { seats = FIVE } = view.next_rules;
  /** @type {object} */
  let rules = view.friends
    ? { rule_changes }
    : { rules: rule_changes && { ...profile.rules, seats } };
  if (players) rules = waiting ? resizing(view, sizeOf(profile)) : {};
  const decides = !view.friends || oneself(view)?.host;
  const next = decides && !view.day ? { ...rules, bots, length: waiting ? length : undefined } : {};
  // A new name changes nothing for the next deal, but the event brings it to the table.
  if (Object.values(next).some(Boolean) || "name" in changes) await game.tell("settings", next);
}

const refreshProfile = () => inTurn(async () => adopt(await api.profile()));

/** @param {TableView} view */
const lookBackOver = (view) =>
  import("../review/game-overview.js").then((code) => code.offerOverview(view, table), showFailure);

/** @param {TableView} view */
export async function sitAt(view) {
  if (view.friends) company = await import("../friends/friends-table.js");
  pageIsReady();
  find("#welcome", HTMLElement).hidden = true;
  find("#room", HTMLElement).hidden = false;
  if (location.pathname !== "/" || view.friends || view.day)
    history.replaceState(history.state, "", `/table/${view.id}`);
  const back = find("#way-back", HTMLAnchorElement);
  back.hidden = !view.practice && !view.day;
  find("#new-game", HTMLElement).hidden ||= Boolean(view.day);
  game?.close();
  let wasOver = Boolean(view.result);
  let shuffledFor = "";
  game = new LiveTable(table, view, (shown, live) => {
    const { result, winners, seat, friends, next_deal_hash } = shown;
    company?.showCompany(shown, live, tell);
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
      inTurn(() => addRandomness(shown));
    }
    // When the game is over, New game is under the thumb instead.
    find("#new-game", HTMLElement).classList.toggle("stood-down", winners.length > 0);
    const isAGame = !shown.practice && !shown.day;
    if (!wasOver && result && seat !== null) {
      if (winners.includes(seat) && isAGame) sound.winTheGame();
      else if (result.winners.includes(seat)) sound.win();
    }
    wasOver = Boolean(result);
    if (winners.length && seat !== null && isAGame) lookBackOver(shown);
  });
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

/** A host's Settings show the table's rules. @param {TableView} view */
function settingsAt(view) {
  const { next_rules: rules, next_bots: bots } = view;
  const own = { ...rules, seats: profile.rules?.seats };
  if (!oneself(view)?.host) return { ...profile, rules: profile.rules ?? own };
  if (view.phase !== "waiting") return { ...profile, rules: own, bots };
  const players = /** @type {Profile["players"]} */ (Math.max(FIVE, view.players.length));
  return { ...profile, rules, bots, players };
}

/** @param {TableView} view */
async function openSettings(view) {
  find("#host-decides", HTMLElement).hidden = oneself(view)?.host !== false;
  find("#same-for-all", HTMLElement).hidden = !view.day;
  const open = view.phase === "waiting" && oneself(view)?.host;
  find("#table-size", HTMLElement).hidden = Boolean(view.friends) && !open;
  showSettings(settingsAt(view), open ? 0 : view.players.length);
  await refreshProfile();
  refreshSettings(settingsAt(game?.view ?? view));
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
  else if (action === "talk")
    company?.offerTalk(playing.view, (phrase) => tell("talk", { phrase }));
  else if (action === "tricks") showPastTricks(playing.view);
  else if (action === "skip") playing.skip();
  else if (action === "hint") playing.hint();
  else if (action === "review") playing.review().catch(showFailure);
  else if (action === "undo") inTurn(() => playing.undo());
  else {
    const seen = playing.view;
    inTurn(() => playing.act(action, seen));
  }
});
onPress(".deal-check", showDealCheck);
onPress("#show-trump", opening("#trump"));
onPress("#show-menu", opening("#menu"));
onPress("#show-people", opening("#people-dialog"));
onPress("#show-scores", (view) => showScores(view).catch(showFailure));
onPress("#show-settings", openSettings);
onPress("#change-rules", openSettings);
onPress(".rules-in-force", showRules);
onPress("#show-rules", showRules);
onPress("#start", () => tell("start"));
onPress("#leave", async ({ id }) => {
  const words = "You will leave for good, and a bot will take any seat that you have.";
  if (!(await confirmed({ title: "Leave this table?", words, no: "Stay", yes: "Leave" }))) return;
  game?.close();
  await api.tell(id, "leave").finally(() => location.assign("/tables"));
});
onPress("#make-link", async () => {
  const { offerLinkAndCode } = await import("../friends/qr-code.js");
  const { key } = await ask("/api/me/link", {});
  find("#private-link", HTMLElement).hidden = false;
  await offerLinkAndCode(find("#private-link", HTMLElement), `/carry#${key}`);
});
onPress("#new-game", offerNewGame);
onPress("#start-resized", (view) => {
  find("#settings", HTMLDialogElement).close();
  return offerNewGame(view);
});
const mute = find("#talk input", HTMLInputElement);
mute.addEventListener("change", () => inTurn(() => save({ mute_talk: mute.checked })));
onSettingsChange((changes) => inTurn(() => save(changes)));
followUpgrades(() => game?.view.id);
onWake(() => {
  if (!game) return;
  game.catchUp();
  refreshProfile();
});
// The Back button can bring back a front page whose list of tables is out of date.
addEventListener("pageshow", ({ persisted }) => persisted && !game && location.reload());
