/** The panels that stand before a table: to host one, to join one, or to bring one's games. */
/** @import { Profile, TableView } from "#api" */

import { messageOf } from "../lib/banner.js";
import { find } from "../lib/dom.js";
import { pageIsReady } from "../lib/start.js";
import { ANY_PARTNER, playersFor, sizeOf } from "../lib/table-size.js";
import { api, ask, Refused } from "../net/api.js";

const part = (/** @type {string} */ selector) => find(selector, HTMLElement);

/** @param {string | null} [refusal] why an invitation is no good, which takes the form's place */
function show(refusal) {
  pageIsReady();
  part("#welcome").hidden = false;
  part("#panel").hidden = Boolean(refusal);
  const shut = document.getElementById("shut");
  if (!shut) return;
  shut.hidden = !refusal;
  part("#shut p").textContent = refusal ?? "";
}

/**
 * Runs the panel's form until its request succeeds, and shows each refusal.
 * @template Answer
 * @param {string} name the player's, if the panel asks for it
 * @param {(name: string) => Promise<Answer>} request
 * @returns {Promise<Answer>}
 */
function askThrough(name, request) {
  show();
  const form = find("#panel", HTMLFormElement);
  const [field, problem] = [form.querySelector("input"), find(".problem", HTMLElement, form)];
  if (field) field.value = name;
  let busy = false;
  return new Promise((resolve) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      if (busy) return;
      busy = true;
      try {
        resolve(await request(field?.value ?? ""));
      } catch (error) {
        problem.textContent = messageOf(error);
        problem.hidden = busy = false;
      }
    };
  });
}

/** @param {Profile} profile */
export function host({ name, rules, players, bots, length }) {
  return askThrough(name, (typed) =>
    api.startGame({
      rules: rules ?? ANY_PARTNER,
      players: playersFor(sizeOf({ rules, players })),
      bots,
      length,
      friends: true,
      name: typed,
    }),
  );
}

/** @type {(id: string, profile: Profile) => Promise<TableView>} */
export async function join(id, profile) {
  const { refusal } = await ask(`/api/tables/${id}/invitation`, { invite: location.hash.slice(1) });
  if (refusal) {
    show(refusal);
    // A new invitation to the same table does not load the page again.
    await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    return join(id, profile);
  }
  let watch = false;
  return askThrough(profile.name, async (name) => {
    try {
      return await api.tell(id, "seats", { invite: location.hash.slice(1), name, watch });
    } catch (error) {
      watch ||= error instanceof Refused && error.code === "table-full";
      if (watch) part("#panel button").textContent = "Watch";
      throw error;
    }
  });
}

export async function carry() {
  const secret = location.hash.slice(1);
  const proof = /^\w{4}-\w{4}$/.test(secret) ? { code: secret } : { key: secret };
  await askThrough("", async () => {
    const { openGames } = await import("../keeping/open-games.js");
    await openGames(proof);
  });
  location.replace("/keep/arrived");
}
