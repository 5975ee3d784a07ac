/** Settings, away from any table. */
import { forgetTouches, onChange, refreshSettings } from "../dialogs/settings-form.js";
import { showFailure, showRefusedSetting } from "../lib/banner.js";
import { find } from "../lib/dom.js";
import { onWake } from "../lib/wake.js";
import { api } from "../net/api.js";
import { keepSetting, sendSettings, withFirstRules, withUnsent } from "../net/unsent-settings.js";

const form = find("#settings-form", HTMLFormElement);
const saved = find("#saved", HTMLElement);
const done = find("#done", HTMLAnchorElement);
const [SAVING, SAVED] = ["Saving…", "Saved."];
/** @type {import("#api").Profile} */
let profile;
/** Changes go one at a time. */
let sending = Promise.resolve();

/** @param {string} words */
const says = (words) => saved.textContent === words;

/** Sends what waits, and then shows the settings as they are. */
function catchUp() {
  sending = sending
    .then(sendSettings)
    .then(() => {
      if (says(SAVING)) saved.textContent = SAVED;
    })
    .catch((refusal) => {
      saved.textContent = "Not saved.";
      forgetTouches();
      showRefusedSetting(refusal);
      find("#banner", HTMLElement).scrollIntoView();
    })
    .then(async () => {
      profile = withUnsent(await api.profile());
      refreshSettings(profile);
      form.hidden = false;
    })
    .catch(showFailure);
  return sending;
}

onChange((changes) => {
  keepSetting(withFirstRules(changes, profile), undefined);
  profile = withUnsent(profile);
  saved.textContent = SAVING;
  catchUp();
});
// The next page shows the name and face that the server has.
done.addEventListener("click", async (event) => {
  if (!says(SAVING)) return;
  event.preventDefault();
  await sending;
  if (says(SAVED)) location.assign(done.href);
});
onWake(() => {
  forgetTouches();
  catchUp();
});
catchUp().then(() => document.getElementById(location.hash.slice(1))?.scrollIntoView());
