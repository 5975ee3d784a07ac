/** The buttons beside a person with which to hear no more from them, or never to meet them again. */
/** @import { Person, TableView } from "#api" */
/** @import { Tell } from "./people.js" */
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
  const when = view.phase === "waiting" ? "now" : "before the next deal";
  const isTheirHost = oneself(view)?.host && person.stranger;
  const here = isTheirHost ? `${name} leaves this table ${when}.` : `You leave this table ${when}.`;
  const words = `You will never be seated together again, and ${name} is not told why. ${here} To undo it, see Blocked players, under You.`;
  if (!(await confirmed({ title: `Block ${name}?`, words, no: "Cancel", yes: "Block" }))) return;
  try {
    await ask(`/api/tables/${view.id}/block`, { person: person.key });
    find("#people-dialog", HTMLDialogElement).close();
    showNotice(`${name} is blocked.`);
  } catch (error) {
    showNotice(messageOf(error));
  }
}
