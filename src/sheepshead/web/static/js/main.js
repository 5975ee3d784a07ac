/** Starts the page: the first visit, or the player's newest game. */
/** @import { Profile, TableView } from "#api" */
import { api } from "./api.js";
import { showFailure } from "./banner.js";
import { LEAVE, NEW_GAME } from "./choices.js";
import { closeDialogsFromOutside, find, findAll } from "./dom.js";
import { Game } from "./game.js";
import { showLastTrick } from "./last-trick.js";
import { PACES } from "./playback.js";
import { prefer } from "./preferences.js";
import { showRules } from "./rules.js";
import { showScores } from "./scores.js";
import { onSettingsChange, showSettings } from "./settings.js";
import { sound } from "./sound.js";
import { SheepsheadTable } from "./table.js";

const table = find("sheepshead-table", SheepsheadTable);
const abandon = find("#abandon", HTMLDialogElement);

/** @type {Game | undefined} */
let game;
/** @type {Profile} */
let profile;
/** Saves and new games go one at a time, so that each sees the one before. */
let errands = Promise.resolve();
let starting = false;

/** @param {() => Promise<void>} errand */
function inTurn(errand) {
  const done = errands.then(errand);
  errands = done.catch(() => {});
  return done;
}

/** @param {Profile} latest */
function adopt(latest) {
  profile = latest;
  prefer(profile);
  if (game) table.redraw();
}

/** @param {Partial<Profile>} changes */
async function save(changes) {
  adopt(await api.changeProfile(changes));
  const { rules, bots, name } = changes;
  // A new name changes nothing for the next deal, but the event brings it to the table.
  if (game && (rules || bots || name !== undefined)) {
    await api.changeNextDeal(game.view.id, { rules, bots });
  }
}

/** @param {TableView} view */
function sitAt(view) {
  find("#welcome", HTMLElement).hidden = true;
  find("#room", HTMLElement).hidden = false;
  game?.close();
  let wasOver = Boolean(view.result);
  game = new Game(table, view, (shown, live) => {
    const { result, winners, seat } = shown;
    if (live) playIfForced(shown);
    // When the game is over, New game is under the thumb instead.
    find("#new-game", HTMLElement).classList.toggle("stood-down", winners.length > 0);
    if (!wasOver && result?.winners.includes(seat)) sound.win();
    wasOver = Boolean(result);
  });
}

/** @param {TableView} view */
function playIfForced(view) {
  const [only, another] = view.legal;
  if (!profile.play_forced_cards || view.phase !== "play" || !only || another) return;
  table.wait();
  setTimeout(() => {
    if (game?.view === view) inTurn(async () => game?.act(only, view));
  }, PACES[profile.pace].move);
}

/** @param {Profile["rules"]} [firstChoice] */
function startGame(firstChoice) {
  if (starting) return;
  starting = true;
  inTurn(async () => {
    if (firstChoice) await save({ rules: firstChoice });
    const rules = profile.rules ?? game?.view.next_rules;
    if (!rules) return;
    sitAt(await api.startGame({ rules, bots: profile.bots, length: profile.length }));
    history.replaceState(null, "", "/");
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

table.offerTools();
table.onAction((action) => {
  if (action === NEW_GAME) startGame();
  else if (action === LEAVE) location.assign("/");
  else if (action === "hint") game?.hint();
  else if (action === "review") game?.review().catch(showFailure);
  else inTurn(async () => (action === "undo" ? game?.undo() : game?.act(action)));
});
for (const choice of findAll("[data-partner]")) {
  const partner = choice.dataset.partner === "called-ace" ? "called-ace" : "jack-of-diamonds";
  choice.addEventListener("click", () => startGame({ partner }));
}
onPress("#show-trump", () => find("#trump", HTMLDialogElement).showModal());
onPress("#show-menu", () => find("#menu", HTMLDialogElement).showModal());
onPress("#show-scores", (view) => showScores(view).catch(showFailure));
onPress("#show-settings", (view) =>
  showSettings({ ...profile, rules: profile.rules ?? view.next_rules }),
);
onPress(".last-trick", showLastTrick);
onPress(".rules-in-force", showRules);
onPress("#new-game", () => {
  abandon.returnValue = "";
  abandon.showModal();
});
abandon.addEventListener("close", () => abandon.returnValue === "leave" && startGame());
onSettingsChange((changes) => inTurn(() => save(changes)));
closeDialogsFromOutside();

const [, named] = location.pathname.match(/^\/table\/(\w+)$/) ?? [];
const wanted = named ? api.table(named).catch(() => location.replace("/")) : api.newestTable();
const [known, newest] = await Promise.all([api.profile(), wanted]);
adopt(known);
if (newest) sitAt(newest);
else if (known.rules && !named) startGame();
else find("#welcome", HTMLElement).hidden = false;
