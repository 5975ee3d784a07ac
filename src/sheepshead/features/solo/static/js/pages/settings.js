/** Settings, away from any table. */
import { forgetTouches, onChange, refreshSettings } from "../dialogs/settings-form.js";
import { showFailure, showRefusedSetting } from "../lib/banner.js";
import { find } from "../lib/dom.js";
import { onWake } from "../lib/wake.js";
import { api } from "../net/api.js";
import { keepSetting, sendSettings, withFirstRules, withUnsent } from "../net/unsent-settings.js";

const form = find("#settings-form", HTMLFormElement);
/** @type {import("#api").Profile} */
let profile;
/** Changes go one at a time. */
let sending = Promise.resolve();

/** Sends what waits, and then shows the settings as they are. */
function catchUp() {
  sending = sending
    .then(sendSettings)
    .catch((refusal) => {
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
  catchUp();
});
onWake(() => {
  forgetTouches();
  catchUp();
});
catchUp().then(() => document.getElementById(location.hash.slice(1))?.scrollIntoView());
