/** Which of the settings belong to the table that the player is at. */
/** @import { NewSettings, Profile, TableView } from "#api" */
import { FIVE, resizing } from "../lib/table-size.js";
import { withUnsent } from "../net/unsent-settings.js";
import { oneself } from "../table/wording.js";

/** Whether the player chooses the rules and bots of a deal still to come here. @param {TableView} view */
export const choosesAt = (view) =>
  view.friends ? Boolean(oneself(view)?.host) : !view.day && !view.practice && !view.winners.length;

/** What the player's next deal will have. @type {(view: TableView, profile: Profile) => Profile} */
export function settingsAt(view, profile) {
  const { next_rules: rules, next_bots: bots, players } = view;
  // The number of players is for the next new game.
  const own = { ...rules, seats: profile.rules?.seats };
  if (!choosesAt(view)) return { ...profile, rules: profile.rules ?? own };
  if (view.phase !== "waiting") return withUnsent({ ...profile, rules: own, bots });
  const chairs = /** @type {Profile["players"]} */ (Math.max(FIVE, players.length));
  return withUnsent({ ...profile, rules, bots, players: chairs, length: view.length });
}

/**
 * What this table is to be told of a change, beyond what every solo game is.
 * @type {(view: TableView, changes: Partial<NewSettings>) => {id: string, next: object} | undefined}
 */
export function changeFor(view, { rule_changes, bots, length, players, name, face }) {
  // A new name or face changes nothing for the next deal, but the event brings it to the table.
  if (name !== undefined || face) return { id: view.id, next: {} };
  if (!oneself(view)?.host) return;
  const waiting = view.phase === "waiting";
  const seats = Number(rule_changes?.seats);
  const resized = players && waiting ? resizing(view, seats < FIVE ? seats : players) : {};
  const next = players ? resized : { rule_changes, bots, length: waiting ? length : undefined };
  return Object.values(next).some(Boolean) ? { id: view.id, next } : undefined;
}
