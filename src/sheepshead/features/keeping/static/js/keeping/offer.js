/** The offer of a passkey, or of the private link where there are none. */
/** @import { Keeping } from "#api" */
import { fill, make } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { ask } from "../net/api.js";
import { savePasskey, whyNoPasskeys } from "./passkeys.js";

/** An offer that cannot be made now is made another time. */
const BRIEFLY = { tries: 2 };

/**
 * Gives nothing to someone who has a way back, or who has had the offer.
 * @param {string} what there is to lose, such as "your streak"
 * @param {boolean} [always] even if they have had it
 */
export async function offerIfDue(what, always = false) {
  /** @type {Keeping | undefined} */
  const keeping = await ask("/api/me/keeping", undefined, BRIEFLY).catch(() => {});
  if (!keeping || keeping.passkeys.length || (keeping.offered && !always)) return;
  if (!whyNoPasskeys()) return passkeyOffer(what);
  if (keeping.link) return;
  return offerOf(
    make("p", {}, `Keep ${what}, even if you lose this device.`),
    make("a", { class: "button", href: "/keep#link" }, "Keep with a private link"),
  );
}

/** Call it once the offer is on the page. */
export const noteOffer = () => ask("/api/me/keeping/offered", {}, BRIEFLY).catch(() => {});

/** @param {string} what */
function passkeyOffer(what) {
  const words = make("p", { role: "status" }, `Keep ${what}, even on a new phone. No password.`);
  const button = make("button", { class: "button" }, "Save with a passkey");
  const otherWays = make("a", { class: "button", href: "/keep", hidden: "" }, "Other ways");
  const problem = make("p", { class: "problem", role: "alert", hidden: "" });
  const offer = offerOf(words, button, problem, otherWays);
  onSubmit(offer, async () => {
    try {
      await savePasskey();
    } catch (error) {
      otherWays.hidden = false;
      throw error;
    }
    button.hidden = otherWays.hidden = true;
    fill(words, "Saved. On another device, choose “I’ve played before”.");
  });
  return offer;
}

/** @param {...HTMLElement} parts */
function offerOf(...parts) {
  return make("form", { class: "aside stack", "aria-label": "Keep your games" }, ...parts);
}
