/** The front page: the first choice, one's unfinished tables, an invitation, or a private link. */
/** @import { DayResult, Profile, TableView } from "#api" */

import { messageOf } from "../lib/banner.js";
import { fill, find, findAll, make } from "../lib/dom.js";
import { pageIsReady } from "../lib/start.js";
import { ANY_PARTNER, playersFor, sizeOf } from "../lib/table-size.js";
import { api, ask, Refused } from "../net/api.js";
import { counted, listed, oneself, partnerRuleName, shortName, signed } from "../table/wording.js";

const part = (/** @type {string} */ selector) => find(selector, HTMLElement);

/** @param {string} panel */
function show(panel) {
  pageIsReady();
  part("#welcome").hidden = false;
  for (const each of findAll("[data-panel]")) each.hidden = each.dataset.panel !== panel;
}

/** @type {(profile: Profile, tables: TableView[]) => Promise<void>} */
export async function showFront(profile, tables) {
  /** @type {DayResult} */
  const today = await ask("/api/daily");
  show(profile.rules || tables.length || today.streak ? "returning" : "first");
  part("#gone").hidden = location.hash !== "#gone";
  part("#today").setAttribute("href", `/daily?partner=${today.partner}`);
  part("#today small").textContent = standing(today);
  fill(part("#tables"), ...tables.filter(({ id }) => id !== today.table).map(tableLink));
}

/** @param {DayResult} today */
function standing({ finished, table, score, par, streak, partner }) {
  const rule = partnerRuleName(partner);
  const state = finished
    ? `Today at ${rule} you scored ${signed(score ?? 0)}, and par ${signed(par ?? 0)}.`
    : table
      ? `Today’s ${rule} deals are not finished.`
      : "Today’s five hands are ready.";
  return streak ? `${state} Your streak: ${counted(streak, "day")}.` : state;
}

/** @param {TableView} view */
function tableLink(view) {
  const others = (view.friends?.people ?? []).filter(({ you, seat }) => !you && seat !== null);
  const names = listed(others.map(({ name }) => shortName(name)));
  const title = view.friends
    ? names
      ? `With ${names}`
      : "Your table for friends"
    : view.day
      ? `Your daily deals of ${new Date(`${view.day}T12:00`).toLocaleDateString("en-US", { month: "long", day: "numeric" })}`
      : "Your solo game";
  const progress =
    view.phase === "waiting" ? "Not started" : `Hand ${view.number - view.game_began + 1}`;
  const note =
    oneself(view)?.seat === null ? " · watching" : view.legal.length ? " · your turn" : "";
  return make(
    "a",
    { href: `/table/${view.id}` },
    make("strong", {}, title),
    " ",
    make("small", {}, progress + note),
  );
}

/**
 * Runs a panel's form until its request succeeds, and shows each refusal.
 * @template Answer
 * @param {string} panel
 * @param {string} name the player's, if the panel asks for it
 * @param {(name: string) => Promise<Answer>} request
 * @returns {Promise<Answer>}
 */
function askThrough(panel, name, request) {
  show(panel);
  const form = find(`form[data-panel=${panel}]`, HTMLFormElement);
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
  return askThrough("host", name, (typed) =>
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
    part("#shut").textContent = refusal;
    show("shut");
    // A new invitation to the same table does not load the page again.
    await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    return join(id, profile);
  }
  let watch = false;
  return askThrough("join", profile.name, async (name) => {
    try {
      return await api.tell(id, "seats", { invite: location.hash.slice(1), name, watch });
    } catch (error) {
      watch ||= error instanceof Refused && error.code === "table-full";
      if (watch) part("[data-panel=join] button").textContent = "Watch";
      throw error;
    }
  });
}

export async function carry() {
  const secret = location.hash.slice(1);
  const proof = /^\w{4}-\w{4}$/.test(secret) ? { code: secret } : { key: secret };
  await askThrough("carry", "", async () => {
    const { openGames } = await import("../keeping/open-games.js");
    await openGames(proof);
  });
  location.replace("/keep/arrived");
}
