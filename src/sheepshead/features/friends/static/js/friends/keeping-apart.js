/** The buttons beside a person with which to hear no more from them, or never to meet them again. */
/** @import { Person, TableView } from "#api" */
import { messageOf, showNotice } from "../lib/banner.js";
import { confirmed } from "../lib/dialogs.js";
import { find } from "../lib/dom.js";
import { ask } from "../net/api.js";
import { oneself, shortName } from "../table/wording.js";
import { rowButton } from "./row-button.js";

/** @type {(view: TableView, person: Person) => (HTMLElement | false)[]} */
export function buttonsToKeepApart(view, person) {
  const meetsStrangers = "openTables" in find("#people", HTMLElement).dataset;
  if (person.you || (view.phase === "waiting" && !view.friends?.runs_itself)) return [];
  const name = shortName(person.name);
  return [meetsStrangers && rowButton("Block", `Block ${name}`, () => block(view, person, name))];
}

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
