/** The buttons beside a person with which to hear no more from them, or never to meet them again. */
/** @import { Person, TableView } from "#api" */
import { messageOf, showNotice } from "../lib/banner.js";
import { confirmed } from "../lib/dialogs.js";
import { find, findAll } from "../lib/dom.js";
import { ask } from "../net/api.js";
import { oneself, shortName } from "../table/wording.js";
import { conversation } from "../talk/conversation.js";
import { rowButton } from "./row-button.js";

/** @type {(view: TableView, person: Person) => (HTMLElement | false)[]} */
export function buttonsToKeepApart(view, person) {
  const meetsStrangers = "openTables" in find("#people", HTMLElement).dataset;
  if (person.you || (view.phase === "waiting" && !view.friends?.runs_itself)) return [];
  const name = shortName(person.name);
  return [
    // Among friends it is under Talk.
    Boolean(view.friends?.runs_itself) && muteButton(person.key, name),
    meetsStrangers && rowButton("Block", `Block ${name}`, () => block(view, person, name)),
  ];
}

/** @type {(key: string, name: string) => HTMLElement} */
function muteButton(key, name) {
  const words = `You will see nothing that ${name} says, here or at any table. ${name} is not told.`;
  const question = { title: `Mute ${name}?`, words, no: "Cancel", yes: "Mute" };
  const button = rowButton("", "", async () => {
    if (conversation.isMuted(key)) conversation.mute(key, false);
    else if (await confirmed(question)) conversation.mute(key, true);
  });
  Object.assign(button.dataset, { mutes: key, name });
  labelMute(button);
  return button;
}

/** @param {HTMLElement} button */
function labelMute(button) {
  const verb = conversation.isMuted(button.dataset.mutes ?? "") ? "Unmute" : "Mute";
  button.textContent = verb;
  button.setAttribute("aria-label", `${verb} ${button.dataset.name}`);
}

conversation.addEventListener("change", () => findAll("#people [data-mutes]").forEach(labelMute));

/** @type {(view: TableView, person: Person, name: string) => Promise<void>} */
async function block(view, person, name) {
  const never = `You will never be seated with ${name} at an open table, and ${name} is not told.`;
  const words = `${never} ${whoLeaves(view, person, name)} You can undo it under You.`;
  if (!(await confirmed({ title: `Block ${name}?`, words, no: "Cancel", yes: "Block" }))) return;
  try {
    await ask(`/api/tables/${view.id}/block`, { person: person.key });
    find("#people-dialog", HTMLDialogElement).close();
    showNotice(`${name} is blocked.`);
  } catch (error) {
    showNotice(messageOf(error));
  }
}

/** @type {(view: TableView, person: Person, name: string) => string} */
function whoLeaves(view, { stranger }, name) {
  if (!view.friends?.runs_itself) return "This table is private, so you both stay at it.";
  const when = view.phase === "waiting" ? "now" : "before the next deal";
  return `${oneself(view)?.owner && stranger ? `${name} leaves` : "You leave"} this table ${when}.`;
}
