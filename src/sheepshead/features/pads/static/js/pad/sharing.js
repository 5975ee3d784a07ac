/** Whether a pad is on the server yet, and so has a link that another phone can open. */
/** @import { Scorekeeper } from "./scorekeeper.js" */
import { offerLinkAndCode } from "../friends/qr-code.js";
import { fill, find } from "../lib/dom.js";
import { shortName } from "../table/wording.js";

const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
const details = find("#second-phone", HTMLDetailsElement);

/** @param {Scorekeeper} keeper */
export function drawSharing(keeper) {
  const { outbox } = keeper;
  const { isMade, hasSignal, startRefusal } = outbox;
  const { club, club_name, round } = keeper.pad;
  const who =
    club && !round ? `Any member of ${shortName(club_name ?? "")}` : "Anyone with this link";
  fill(
    part("who-can-open"),
    isMade
      ? `${who} can read the pad and write on it.`
      : "This pad is only on this phone so far. Its link and QR code will be here once it has been sent.",
  );
  part("pad-link").hidden = !isMade;
  part("only-here").hidden = isMade || Boolean(startRefusal);
  part("not-started").hidden = !startRefusal;
  fill(
    part("why-not-started"),
    `This pad is safe on this phone, but was not sent. ${startRefusal}`,
  );
  part("for-no-club").hidden = !club;
  part("for-no-club").onclick = () => outbox.startForNoClub();
  if (isMade && location.search === "?unmade=true")
    history.replaceState(null, "", location.pathname);

  // The server draws the code.
  const qr = find(".qr", SVGElement, details);
  const isMissing = !hasSignal && !qr.hasAttribute("viewBox");
  qr.style.display = isMissing ? "none" : "";
  part("no-code").hidden = !isMissing;
  details.ontoggle = () => drawSharing(keeper);
  if (isMade && details.open) {
    offerLinkAndCode(details, location.pathname, "Our Sheepshead score pad.");
  }
}
