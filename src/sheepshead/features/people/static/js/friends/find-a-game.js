/** Taking a seat at an open table. */
/** @import { TableView } from "#api" */
import { messageOf } from "../lib/banner.js";
import { leaveFor } from "../lib/forms.js";
import { thisTab } from "../lib/storage.js";
import { api, ask } from "../net/api.js";

/** Why the last try failed, for the form to say. */
export const TURNED_AWAY = "turned away";

/**
 * Gives the address of the table. Asking twice gives the same seat.
 * @param {{table: string | null, partner?: unknown, name?: string}} wish with no table, any will do
 */
export async function takeASeat({ table, partner, name }) {
  /** @type {TableView} */
  const view = await (table
    ? ask(`/api/open-tables/${encodeURIComponent(table)}`, { name })
    : ask("/api/open-tables", { partner, name }));
  return `/table/${view.id}`;
}

/** A link to the form skips it for someone whose name and partner rule are known. */
export function seatInOneTap() {
  let busy = false;
  addEventListener("click", async (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    if (link?.pathname !== "/find" || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (busy) return;
    busy = true;
    await leaveFor(await whereTo(link));
    busy = false;
  });
}

/** @param {HTMLAnchorElement} link */
async function whereTo({ href, search }) {
  const table = new URLSearchParams(search).get("table");
  try {
    const { name, rules } = await api.profile();
    const isKnown = name && (table || rules?.partner);
    return isKnown ? await takeASeat({ table, partner: rules?.partner }) : href;
  } catch (error) {
    thisTab.write(TURNED_AWAY, messageOf(error));
    return "/find";
  }
}
