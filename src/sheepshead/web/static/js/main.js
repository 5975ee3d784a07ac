/** Starts the page: the first visit, or the player's newest game. */
/** @import { Profile, TableView } from "#api" */
import { api, line } from "./api.js";
import { NEW_GAME } from "./choices.js";
import { find, findAll } from "./dom.js";
import { Game } from "./game.js";
import { showLastTrick } from "./last-trick.js";
import { showRules } from "./rules.js";
import { showScores } from "./scores.js";
import { onSettingsChange, showSettings } from "./settings.js";
import { sound } from "./sound.js";
import { SheepsheadTable } from "./table.js";

const table = find("sheepshead-table", SheepsheadTable);
const banner = find("#banner", HTMLElement);
const abandon = find("#abandon", HTMLDialogElement);

/** @type {Game | undefined} */
let game;
/** @type {Profile} */
let profile;
/** Saves and new games go one at a time, so that each sees the one before. */
let errands = Promise.resolve();
let starting = false;

/** @param {string} text */
function showBanner(text) {
  banner.textContent = text;
  banner.hidden = !text;
}

/** @param {unknown} error */
function showFailure(error) {
  showBanner(`${error instanceof Error ? error.message : error} Reload the page to carry on.`);
}

/** @param {() => Promise<void>} errand */
function inTurn(errand) {
  const done = errands.then(errand);
  errands = done.catch(() => {});
  return done;
}

/** @param {Profile} latest */
function adopt(latest) {
  profile = latest;
  document.documentElement.classList.toggle("large-cards", profile.large_cards);
  document.documentElement.classList.toggle("four-colours", profile.four_colours);
  sound.on = profile.sound;
  if (game) game.playback.pace = profile.pace;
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
  /** @param {TableView} shown */
  const onShown = ({ result, winners, seat }) => {
    // When the game is over, New game is under the thumb instead.
    find("#new-game", HTMLElement).classList.toggle("stood-down", winners.length > 0);
    if (!wasOver && result?.winners.includes(seat)) sound.win();
    wasOver = Boolean(result);
  };
  game = new Game(table, view, onShown, showFailure);
  game.playback.pace = profile.pace;
}

/** @param {Profile["rules"]} [firstChoice] */
function startGame(firstChoice) {
  if (starting) return;
  starting = true;
  inTurn(async () => {
    if (firstChoice) await save({ rules: firstChoice });
    const rules = profile.rules ?? game?.view.next_rules;
    if (rules) sitAt(await api.startGame({ rules, bots: profile.bots, length: profile.length }));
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

line.addEventListener("lost", () => showBanner("Reconnecting… Your game is saved."));
line.addEventListener("found", () => showBanner(""));

table.addEventListener("action", (event) => {
  const action = event instanceof CustomEvent ? String(event.detail) : "";
  if (action === NEW_GAME) startGame();
  else inTurn(async () => game?.act(action));
});
for (const choice of findAll("[data-partner]")) {
  const partner = choice.dataset.partner === "called-ace" ? "called-ace" : "jack-of-diamonds";
  choice.addEventListener("click", () => startGame({ partner }));
}
onPress("#show-trump", () => find("#trump", HTMLDialogElement).showModal());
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
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
}

const [known, newest] = await Promise.all([api.profile(), api.newestTable()]);
adopt(known);
if (newest) sitAt(newest);
else if (known.rules) startGame();
else find("#welcome", HTMLElement).hidden = false;
