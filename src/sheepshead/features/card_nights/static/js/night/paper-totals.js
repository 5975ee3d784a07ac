/** A paper table's totals. What is typed comes back, through a reload, until it is saved. */
/** @import { NightView } from "#api" */
import { announce } from "../lib/announcer.js";
import { confirmed } from "../lib/dialogs.js";
import { fill, find } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { notebook } from "../lib/storage.js";
import { ask } from "../net/api.js";
import { amountFields } from "../pad/amount-fields.js";
import { listed, shortName, signed } from "../table/wording.js";
import { refresh } from "./live-parts.js";
import { nightPath, showTheStep, tell } from "./this-night.js";

/** @typedef {{round: number, number: number, pad: string, players: string[], totals: number[], paper: boolean}} Sheet */

/** By table, what is typed beside each name. @type {import("../lib/storage.js").Notebook<[string, string][]>} */
const drafts = notebook("paper totals");
const dialog = find("#paper-totals", HTMLDialogElement);
const form = find("#totals-form", HTMLFormElement);
/** @type {Sheet | undefined} */
let opened;

/**
 * Another phone may have changed the table since this one drew it.
 * @type {(sheet: Sheet, scores: number[]) => Promise<boolean>}
 */
async function mayWrite(sheet, scores) {
  /** @type {NightView} */
  const night = await ask(nightPath);
  const table = night.draws[sheet.round - 1]?.tables.find(({ number }) => number === sheet.number);
  if (!table || String(table.players) !== String(sheet.players)) {
    await refresh();
    throw new Error("This table’s people have changed. Close this, and open its totals again.");
  }
  if ([sheet.totals, scores].map(String).includes(String(table.totals))) return true;
  const theirs = table.players.map(
    (name, chair) => `${shortName(name)} ${signed(table.totals[chair] ?? 0)}`,
  );
  return confirmed({
    title: `Table ${sheet.number} has scores from another phone`,
    words: `They are ${listed(theirs)}.`,
    no: "Keep those",
    yes: "Save mine",
  });
}

/** @param {Sheet} sheet */
export function askForTotals(sheet) {
  opened = sheet;
  const { round, number, players } = sheet;
  const route = `rounds/${round}/tables/${number}/totals`;
  const draftKey = `${nightPath}/${route}`;
  const root = find("#amounts", HTMLElement);
  const read = amountFields(root, players, { amounts: sheet.paper ? sheet.totals : undefined });
  const fields = [...root.querySelectorAll("input")];
  const draft = new Map(drafts.read(draftKey));
  fields.forEach((field, chair) => {
    field.value = draft.get(players[chair] ?? "") ?? field.value;
    field.dispatchEvent(new Event("input"));
  });
  const keep = () =>
    drafts.write(
      draftKey,
      fields.map(({ value }, chair) => [players[chair] ?? "", value]),
    );
  root.oninput = root.onclick = keep;
  fill(find("h2", HTMLElement, dialog), `Table ${number}, round ${round}`);
  find("#replaces", HTMLElement).hidden = sheet.paper || !sheet.totals.some(Boolean);
  find(".problem", HTMLElement, form).hidden = true;
  onSubmit(form, async () => {
    if (fields.every(({ value }) => !value.trim())) throw new Error("Type the totals first.");
    const scores = read();
    if (await mayWrite(sheet, scores)) {
      await tell(route, { scores });
      announce(`Table ${number}’s totals are saved.`);
    }
    drafts.write(draftKey, []);
    await refresh();
    if (opened !== sheet) return;
    dialog.close();
    showTheStep();
  });
  dialog.showModal();
}
