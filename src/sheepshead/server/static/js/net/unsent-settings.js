/** Changes of settings wait in the browser's storage, in order, until the server has them. */
/** @import { NewSettings, Profile } from "#api" */
import { sleep } from "../lib/dom.js";
import { lastSettings, notebook } from "../lib/storage.js";
import { ANY_PARTNER, FIVE } from "../lib/table-size.js";
import { api, ask, line, newKey, Refused, source } from "./api.js";

/**
 * @typedef {object} Change
 * @property {string} key
 * @property {Partial<NewSettings>} own for the player's settings, and so for their solo game
 * @property {{id: string, next: object}} [table] for the table at which it was made
 */

const TOO_FAST_MS = 1000;

/** @type {import("../lib/storage.js").Notebook<Change[]>} */
const book = notebook("unsent settings");

export const unsentSettings = () => book.read("changes") ?? [];

/** @param {Change[]} changes */
function store(changes) {
  book.write("changes", changes);
  line.dispatchEvent(new CustomEvent("change"));
}

/** @type {(own: Change["own"], table: Change["table"]) => void} */
export const keepSetting = (own, table) =>
  store([...unsentSettings(), { key: newKey(), own, table }]);

/**
 * Someone who has chosen no rules yet has none to change, so theirs begin as those on show.
 * @type {(changes: Change["own"], profile: Profile, shown?: Profile["rules"]) => Change["own"]}
 */
export function withFirstRules(changes, { rules }, shown) {
  if (!changes.rule_changes || rules?.partner) return changes;
  return { rules: { ...ANY_PARTNER, ...(rules ?? { ...shown, seats: FIVE }) }, ...changes };
}

/** The settings as they will be once all is sent. @param {Profile} settings */
export const withUnsent = (settings) => unsentSettings().reduce(applied, settings);

/** @type {(before: Profile, change: Change) => Profile} */
function applied(before, { own: { rule_changes, remark_heard, ...fields } }) {
  const after = { ...before, ...fields };
  if (remark_heard) after.remarks_heard = [...new Set([...after.remarks_heard, remark_heard])];
  if (!rule_changes) return after;
  const rules = { ...after.rules, ...rule_changes };
  return { ...after, rules: rules.seats === FIVE ? { ...rules, seats: undefined } : rules };
}

/** A change that is refused is dropped, and its refusal is thrown once the rest are sent. */
export async function sendSettings() {
  if (source.device) return source.device.followSettings();
  let refusal;
  for (let [change] = unsentSettings(); change; [change] = unsentSettings()) {
    const { key } = change;
    try {
      await send(change);
    } catch (error) {
      if (error instanceof Refused && error.code === "too-fast") {
        await sleep(TOO_FAST_MS);
        continue;
      }
      refusal = error;
    }
    store(unsentSettings().filter((other) => other.key !== key));
  }
  if (refusal) throw refusal;
}

/** Every step can be done twice. @param {Change} change */
async function send({ key, own, table }) {
  // Another tab may send this and a later change first, which this must not then undo.
  const how = { wanted: () => unsentSettings().some((other) => other.key === key) };
  const profile = await ask("/api/me", own, how);
  if (profile) lastSettings.write("profile", profile);
  // A game keeps its number of players.
  const rules = Object.entries(own.rule_changes ?? {}).filter(([name]) => name !== "seats");
  if (rules.length || own.bots) {
    const next = { rule_changes: Object.fromEntries(rules), bots: own.bots };
    for (const { id, friends, day } of await api.unfinishedTables()) {
      if (!friends && !day) await ask(`/api/tables/${id}/settings`, next, how);
    }
  }
  if (table) await ask(`/api/tables/${table.id}/settings`, table.next, how);
}
