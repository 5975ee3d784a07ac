/** The strip that says when the server is away, or what went wrong. It covers nothing. */
import { line, troubles } from "../net/api.js";
import { unsentSettings } from "../net/unsent-settings.js";
import { onDialogChange, openDialog } from "./dialogs.js";
import { fill, find, findAll, make } from "./dom.js";
import { isHomeScreenApp } from "./links.js";
import { afterReading } from "./reading.js";

const RECONNECTING = "Reconnecting…";

const banner = find("#banner", HTMLElement);

/** It goes where the player is looking: an open dialog, the prompt, or the top of the page. */
function place() {
  if (banner.hidden) return;
  const prompt = findAll(".prompt").find((found) => found.parentElement?.offsetHeight);
  const home = openDialog() ?? prompt ?? document.body;
  if (banner.parentElement !== home) home.prepend(banner);
}

/** What else the player can do while the server is away. @type {{link?: HTMLElement}} */
export const meanwhile = {};

/** @type {(text: string, link?: HTMLElement) => void} */
function show(text, link) {
  if (banner.textContent !== text + (link?.textContent ?? "")) fill(banner, text, link ?? null);
  banner.hidden = !text;
  place();
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export function showFailure(error) {
  show(`${messageOf(error)} Reload the page to carry on.`);
  if (!isHomeScreenApp()) return;
  const reload = make("button", { type: "button", class: "button" }, "Reload");
  reload.onclick = () => location.reload();
  banner.append(" ", reload);
}

/** @param {unknown} error */
export const showRefusedSetting = (error) =>
  showNotice(`That setting was not saved. ${messageOf(error)}`);

/** It goes by itself. @param {string} text */
export function showNotice(text) {
  show(text);
  afterReading(
    text,
    () => true,
    () => banner.textContent === text && show(""),
  );
}

onDialogChange(place);
line.addEventListener("change", () => {
  if (troubles.size) show(`${RECONNECTING} ${whatIsSaved()}`, meanwhile.link);
  else if (banner.textContent?.startsWith(RECONNECTING)) show("");
});

function whatIsSaved() {
  const all = [...troubles.values()];
  if (all.some(({ reached }) => reached)) return "The server cannot save games just now.";
  if (unsentSettings().length) return "Your new settings are kept here, and will be sent.";
  return all.some(({ write }) => write)
    ? "Your last tap will be sent again."
    : "Your game is saved.";
}
