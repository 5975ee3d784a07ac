/** The player's settings with no server: the last that it gave, and the changes that wait for it. */
/** @import { Profile } from "#api" */
import { find } from "../lib/dom.js";
import { lastSettings } from "../lib/storage.js";
import { withUnsent } from "../net/unsent-settings.js";

const DEFAULTS = JSON.parse(find("[name=default-settings]", HTMLMetaElement).content);

/** @returns {Profile} */
export const ownSettings = () => withUnsent({ ...DEFAULTS, ...lastSettings.read("profile") });
