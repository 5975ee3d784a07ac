/** Making the link that carries a guest to another browser. */

import { offerLinkAndCode } from "../friends/qr-code.js";
import { confirmed } from "../lib/dialogs.js";
import { find } from "../lib/dom.js";
import { ask } from "../net/api.js";

const REPLACE_THE_LINK = {
  title: "Replace your private link?",
  words:
    "The private link that you made before will stop working for good. Browsers that have already opened it keep your games.",
  no: "Keep the old link",
  yes: "Make a new link",
};

/** A second tap joins the first. Otherwise it could void the link on show. @type {Promise<void> | undefined} */
let making;

/** Shows a new link. If that would replace one, made on any device, it asks first. */
export function makePrivateLink() {
  making ??= askAndMake().finally(() => {
    making = undefined;
  });
  return making;
}

async function askAndMake() {
  const { exists } = await ask("/api/me/link");
  if (exists && !(await confirmed(REPLACE_THE_LINK))) return;
  const { key } = await ask("/api/me/link", {});
  const place = find("#private-link", HTMLElement);
  place.hidden = false;
  await offerLinkAndCode(place, `/carry#${key}`);
}
