/** @import { TableView } from "#api" */
import { addRandomness } from "../fairness/add-randomness.js";
import { leaveFor } from "../lib/forms.js";
import { ask } from "../net/api.js";

/** Goes to the gentle game with the coach, which is made if need be. */
export async function playFirstGame() {
  /** @type {TableView} */
  const view = await ask("/api/me/first-game", {});
  if (view.phase === "waiting") await addRandomness(view);
  await leaveFor(`/table/${view.id}`);
}
