/** Plays a lesson's script, and holds it at each of the learner's turns. */
/** @import { LessonScript, Profile } from "#api" */

import { showPastTricks } from "../dialogs/past-tricks.js";
import { playFirstGame } from "../learn/first-game.js";
import { knownProfile } from "../learn/known-profile.js";
import { showFailure } from "../lib/banner.js";
import { find } from "../lib/dom.js";
import { prefer } from "../lib/preferences.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { api, ask } from "../net/api.js";
import { keepSetting } from "../net/unsent-settings.js";
import { Playback } from "../table/playback.js";
import { SheepsheadTable } from "../table/table.js";

const FIRST_GAME = "first game";
/** The first lesson is about what the cards are worth. */
const COUNTING = { show_card_points: true, show_side_points: true };
const table = find("sheepshead-table", SheepsheadTable);
const { lesson: id = "", script: keptScript } = find("[data-lesson]", HTMLElement).dataset;

/** With no signal, it waits to be sent. @returns {Promise<Profile>} */
async function markDone() {
  const done = { lesson_done: id };
  const answer = !keptScript && (await ask("/api/me", done, { tries: 2 }).catch(() => undefined));
  if (!answer) keepSetting(done, undefined);
  return answer || knownProfile();
}

/** @param {LessonScript} script */
async function finish({ moral, following }) {
  const { rules } = await markDone();
  const choices = [{ label: "Play a game", action: rules ? "/" : FIRST_GAME, primary: !following }];
  if (following)
    choices.push({ label: "Next lesson", action: `/learn/${following}`, primary: true });
  table.advise({ text: moral, choices });
}

/** @param {LessonScript} script */
function teach(script) {
  const { events, steps } = script;
  const deal = events.shift();
  if (!deal) throw new Error("The lesson has no deal.");
  const playback = new Playback(table, deal.view, (_view, live) => {
    if (!live) return;
    if (steps[0]) table.advise({ text: steps[0].say });
    else finish(script).catch(showFailure);
  });

  function playOn() {
    for (let next = events[0]; next && next.seat !== next.view.seat; next = events[0]) {
      events.shift();
      playback.push(next);
    }
  }

  table.onAction((action) => {
    const [step, wanted] = [steps[0], events[0]];
    if (action === "tricks") showPastTricks(playback.view);
    else if (action === FIRST_GAME) playFirstGame().catch(showFailure);
    else if (!step || !wanted) location.assign(action);
    else if (action === wanted.action) {
      steps.shift();
      events.shift();
      playback.push(wanted);
      playOn();
    } else {
      table.draw(playback.view, { live: true });
      table.advise({ text: step.instead[action] ?? step.otherwise, action: wanted.action ?? "" });
    }
  });
  // Back from the next page, the last buttons must work again.
  addEventListener("pageshow", () => steps.length || playback.jumpTo(playback.view));
  playOn();
}

find("#show-trump", HTMLElement).addEventListener("click", () =>
  find("#trump", HTMLDialogElement).showModal(),
);
// The coach's link to a lesson ends in #back.
if (location.hash === "#back" && history.length > 1) {
  find("#back", HTMLElement).hidden = false;
  find("#back", HTMLElement).addEventListener("click", (event) => {
    event.preventDefault();
    history.back();
  });
}
startPage(async () => {
  /** @type {[Profile, LessonScript]} */
  const [profile, script] = keptScript
    ? [knownProfile(), JSON.parse(keptScript)]
    : await Promise.all([api.profile(), ask(`/api/lessons/${id}`)]);
  prefer({ ...profile, ...(id === "first-hand" && COUNTING) });
  pageIsReady();
  teach(script);
});
