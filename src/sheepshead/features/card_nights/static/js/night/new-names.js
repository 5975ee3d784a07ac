/** Signing people in by name. What is typed stays in its box, through a reload, until it is saved. */
/** @import { ReadName } from "#api" */
import { confirmed } from "../lib/dialogs.js";
import { fill, find, make } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { notebook } from "../lib/storage.js";
import { listed, shortName } from "../table/wording.js";
import { refresh } from "./live-parts.js";
import { nightPath, tell } from "./this-night.js";
import { ticksSent } from "./ticks.js";

const FEW_TO_NAME = 3;

/** @type {import("../lib/storage.js").Notebook<string>} */
const drafts = notebook("names at the door");

/** Asks about each name that could be either of two people. @param {ReadName[]} readings */
async function whoIsMeant(readings) {
  /** @type {{names: string[], same_person: Record<string, boolean>}} */
  const meant = { names: [], same_person: {} };
  for (const { name, found, words, instead } of readings) {
    const isSame = (/** @type {string} */ why) =>
      confirmed({
        title: `Is this the same ${shortName(name)}?`,
        words: why,
        no: "No, someone else",
        yes: "Yes, the same",
        mustAnswer: true,
      });
    // A whole list is often pasted again, with a name or two more.
    if (found === "twice" || (found === "here" && readings.length === 1)) {
      const clash = found === "twice" ? "is on the list twice" : "is already here";
      const why = `That name ${clash}. Someone else will be called ${shortName(instead)}.`;
      if (!(await isSame(why))) meant.names.push(instead);
      else if (found === "here") meant.names.push(name);
      continue;
    }
    if (found === "namesake") {
      meant.same_person[name] = await isSame(`${words} If so, they keep that score.`);
    }
    meant.names.push(name);
  }
  return meant;
}

export function offerNewNames() {
  const form = find("#add-names", HTMLFormElement);
  const box = find("textarea", HTMLTextAreaElement, form);
  const said = find("#door-notes", HTMLElement);
  const keep = () => {
    drafts.write(nightPath, box.value);
    box.rows = Math.min(8, box.value.split("\n").length + 1);
  };
  box.value ||= drafts.read(nightPath) ?? "";
  box.oninput = keep;
  onSubmit(form, async () => {
    const text = box.value;
    said.hidden = true;
    await ticksSent();
    const meant = await whoIsMeant(await tell("players/preview", { text }));
    const { notes } = await tell("players", meant);
    // More may have been typed while it waited for a signal.
    if (box.value.startsWith(text)) box.value = box.value.slice(text.length).trimStart();
    keep();
    const { names } = meant;
    const who =
      names.length > FEW_TO_NAME ? `${names.length} people` : listed(names.map(shortName));
    await refresh();
    fill(said, ...[`Signed in: ${who}.`, ...notes].map((note) => make("p", {}, note)));
    said.hidden = false;
  });
}
