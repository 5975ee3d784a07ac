/** A typed name never takes up a score in a club without asking. */
/** @import { Namesake } from "#api" */
import { confirmed } from "../lib/dialogs.js";
import { ask } from "../net/api.js";

/** @type {(who: {name: string, invite?: string}) => Promise<Namesake>} */
export const findNamesake = (who) => ask(`/api${location.pathname}/namesake`, who);

/**
 * @param {Namesake} namesake
 * @param {{title: string, ifSo: string, no: string, yes: string}} question
 * @returns {Promise<boolean>} false too when the club has no score under that name
 */
export async function isTheNamesake({ found }, { ifSo, ...question }) {
  return Boolean(found) && confirmed({ ...question, words: `${found} ${ifSo}`, mustAnswer: true });
}
