/** The names and rules that a new pad starts from, by club. */
/** @import { LooseRules } from "../dialogs/rules.js" */
/** @import { Notebook } from "../lib/storage.js" */
import { notebook } from "../lib/storage.js";

/** @type {Notebook<{names: string[], rules: LooseRules}>} */
export const lastPad = notebook("new-pad");
