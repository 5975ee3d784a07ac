/** @import { TableView } from "#api" */
import { addRandomness } from "../fairness/add-randomness.js";
import { leaveFor } from "../lib/forms.js";
import { ask } from "../net/api.js";

/** Goes to the gentle game with the coach, which is made if need be. */
export async function playFirstGame() {
  const isKept = "kept" in document.documentElement.dataset;
  const asking = ask("/api/me/first-game", {}, isKept ? { tries: 1 } : {});
  /** @type {TableView | undefined} */
  const view = await (isKept ? asking.catch(() => undefined) : asking);
  // With no signal, Home says what can be played.
  if (!view) return void (await leaveFor("/home"));
  if (view.phase === "waiting") await addRandomness(view);
  await leaveFor(`/table/${view.id}`);
}
