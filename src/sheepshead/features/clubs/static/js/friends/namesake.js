/** A typed name never takes up a score in a club without asking. */
import { confirmed } from "../lib/dialogs.js";
import { ask } from "../net/api.js";

/**
 * @param {{name: string, invite?: string}} who
 * @param {{title: string, ifSo: string, no: string, yes: string}} question
 * @returns {Promise<boolean>} false too when the club has no score under that name
 */
export async function isTheNamesake(who, { ifSo, ...question }) {
  const { found } = await ask(`/api${location.pathname}/namesake`, who);
  return Boolean(found) && confirmed({ ...question, words: `${found} ${ifSo}`, mustAnswer: true });
}
