/** Keep your games: passkeys, codes, the private link, and signing other devices out. */
/** @import { Keeping, Passkey } from "#api" */
import { offerLinkAndCode } from "../friends/qr-code.js";
import { openGames } from "../keeping/open-games.js";
import { openPasskey, savePasskey, whyNoPasskeys } from "../keeping/passkeys.js";
import { codeShownAt } from "../keeping/short-code.js";
import { showFailure } from "../lib/banner.js";
import { closeDialogsFromOutside, confirmed } from "../lib/dialogs.js";
import { fill, find, findAll, make } from "../lib/dom.js";
import { leaveFor, onSubmit } from "../lib/forms.js";
import { thisTab } from "../lib/storage.js";
import { ask } from "../net/api.js";

const REPLACE_THE_LINK = {
  title: "Replace your private link?",
  words:
    "The private link that you made before will stop working for good. Browsers that have already opened it keep your games.",
  no: "Keep the old link",
  yes: "Make a new link",
};
const REMOVE_A_PASSKEY = {
  title: "Remove this passkey?",
  words:
    "It will no longer open your games. Browsers that have already opened them keep them, until you sign them out.",
  no: "Keep it",
  yes: "Remove it",
};
const SIGN_OUT = {
  title: "Sign out other devices?",
  words: "Every other phone and browser will need a passkey, a code or your private link again.",
  no: "Leave them",
  yes: "Sign them out",
};

const part = (/** @type {string} */ selector) => find(selector, HTMLElement);
/** @type {(form: string, words: string) => void} */
const say = (form, words) => fill(part(`${form} .changed`), words);
const dayOf = (/** @type {number} */ seconds) =>
  new Date(seconds * 1000).toLocaleDateString("en-US", { dateStyle: "long" });

/** Until now its button is disabled, as a tap would only have reloaded the page. @type {(form: string, act: (fields: FormData) => Promise<unknown>) => void} */
function on(form, act) {
  onSubmit(find(form, HTMLFormElement), (fields) => {
    say(form, "");
    return act(fields);
  });
  for (const button of findAll(`${form} [disabled]`)) button.removeAttribute("disabled");
}

/** A stray tap can answer no, so that is said too. @type {(form: string, question: typeof SIGN_OUT) => Promise<boolean>} */
async function isSure(form, question) {
  const sure = await confirmed(question);
  if (!sure) say(form, "That was cancelled, and changed nothing.");
  return sure;
}

/** The passkey whose Remove was pressed last. */
let toRemove = "";

/** @param {Keeping} keeping */
function list({ passkeys }) {
  part("#remove").hidden &&= !passkeys.length;
  fill(part("#passkeys"), ...passkeys.map(passkeyLine));
}

/** @param {Passkey} passkey */
function passkeyLine({ id, device, saved_at, used_at }) {
  const name = `${device ? `${device} passkey` : "Passkey"}, saved ${dayOf(saved_at)}`;
  const used = used_at ? `Last used ${dayOf(used_at)}` : "Not used yet";
  const remove = make("button", { class: "button", "aria-label": `Remove: ${name}` }, "Remove");
  remove.onclick = () => {
    toRemove = id;
  };
  return make("li", { class: "row" }, make("span", {}, name, make("small", {}, used)), remove);
}

/** @param {Keeping} keeping */
function whatStillLetsIn({ passkeys, link }) {
  const sentences = [
    "Other devices are signed out, and any code is cancelled.",
    passkeys.length > 0 &&
      "Whoever can unlock a device with one of your passkeys can still get in. Remove any that you do not trust.",
    link && "Whoever has your private link can still get in. Make a new one to stop that.",
    !passkeys.length && !link && "Only this browser can now open your games.",
  ];
  return sentences.filter(Boolean).join(" ");
}

function offerWaysToKeep() {
  const showCode = codeShownAt(part("#shown-code"), () =>
    say("#show-code", "That code has run out. Show a new one if you need it."),
  );
  on("#show-code", showCode);
  on("#save", async () => {
    list(await savePasskey());
    say("#save", "Saved. On another device, choose “I’ve played before”.");
  });
  on("#remove", async () => {
    if (!(await isSure("#remove", REMOVE_A_PASSKEY))) return;
    list(await ask(`/api/me/passkeys/${toRemove}`, undefined, { method: "DELETE" }));
    say("#save", "");
    say("#remove", "That passkey no longer opens your games.");
  });
  on("#make-link", async () => {
    const { exists } = await ask("/api/me/link");
    if (exists && !(await isSure("#make-link", REPLACE_THE_LINK))) return;
    const { key } = await ask("/api/me/link", {});
    part("#private-link").hidden = false;
    say("#make-link", "Copy it, and keep it somewhere else, such as in an email to yourself.");
    await offerLinkAndCode(part("#private-link"), `/carry#${key}`);
  });
  on("#sign-out", async () => {
    if (!(await isSure("#sign-out", SIGN_OUT))) return;
    const left = await ask("/api/me/sign-out-others", {});
    part("#shown-code").hidden = true;
    list(left);
    say("#sign-out", whatStillLetsIn(left));
  });
  part("[data-passkeys] .why").textContent = whyNoPasskeys();
  return ask("/api/me/keeping").then(list, showFailure);
}

async function start() {
  closeDialogsFromOutside();
  const door = location.hash === "#open" && thisTab.read("door");
  const back = find("#way-back", HTMLAnchorElement);
  const cameFrom = door || thisTab.read("table");
  back.href = cameFrom || "/";
  back.hidden = !cameFrom;
  if (door) back.textContent = "Back";
  for (const each of findAll("[data-passkeys]")) {
    each.hidden = each.dataset.passkeys !== (whyNoPasskeys() ? "fail" : "work");
  }
  // The next best way is then what the page is for.
  if (whyNoPasskeys()) part("#make-link button, #type-code button").classList.add("primary", "big");
  on("#open-passkey", async () => {
    await openPasskey();
    await leaveFor("/keep/arrived");
  });
  on("#type-code", async () => {
    await openGames({ code: find("#type-code input", HTMLInputElement).value });
    await leaveFor("/keep/arrived");
  });
  if (document.getElementById("save")) await offerWaysToKeep();
  // What was filled in above it has pushed it down.
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

start();
