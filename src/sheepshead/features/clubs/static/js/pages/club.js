/** A club's page. The server draws it, and this keeps it current and sends what members do. */
import { offerToGiveBack } from "../friends/give-back.js";
import { findNamesake, isTheNamesake } from "../friends/namesake.js";
import { offerLinkAndCode } from "../friends/qr-code.js";
import { messageOf, showNotice } from "../lib/banner.js";
import { confirmed } from "../lib/dialogs.js";
import { find, findAll } from "../lib/dom.js";
import { leaveFor, onSubmit } from "../lib/forms.js";
import { keepLooking } from "../lib/poll.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { api, ask } from "../net/api.js";
import { showLocalTimes } from "../night/local-time.js";
import { shortName } from "../table/wording.js";

const LOOK_MS = 4000;
const home = location.pathname;
const drawn = new Map(findAll("[data-live]").map((part) => [part.id, part.outerHTML]));
const heading = () => find("#club", HTMLElement);
const runs = heading().dataset.runs;

/** @type {(route: string, body?: object) => Promise<unknown>} */
const tell = (route, body = {}) => ask(`/api${home}/${route}`, body);

/** @type {Record<string, (name: string, words: string) => Parameters<typeof confirmed>[0]>} */
const QUESTIONS = {
  remove: (name) => ({
    title: `Remove ${name}?`,
    words: `${name} will no longer see the club, or be in this season’s standings. Past nights keep their scores.`,
    no: "Let them stay",
    yes: "Remove",
  }),
  "put-in-charge": (name) => ({
    title: `Put ${name} in charge too?`,
    words: `You will both run the club. ${name} can do all that you can, such as remove a member or give a place back.`,
    no: "Not now",
    yes: "Put in charge",
  }),
  demote: (name) => ({
    title: `Demote ${name}?`,
    words: `${name} will no longer run the club, and stays a member.`,
    no: "Not now",
    yes: "Demote",
  }),
  "step-down": () => ({
    title: "Stop running the club?",
    words: "You stay a member. Only someone who runs the club can put you in charge again.",
    no: "Not now",
    yes: "Step down",
  }),
  separate: (name, words) => ({
    title: `Count ${name} apart again?`,
    words,
    no: "Keep them joined",
    yes: "Count them apart",
  }),
  invite: () => ({
    title: "Make a new link?",
    words: "The old link and its QR code will let nobody in. Every member stays.",
    no: "Keep the link",
    yes: "Make a new link",
  }),
  leave: () => ({
    title: "Leave the club?",
    words:
      heading().dataset.joined === "1"
        ? "Nobody else has joined by the link, so the club and its scores go for good."
        : `If you join again, you get your score back.${runs === "1" && heading().dataset.runners === "1" ? " The longest-standing member will run it." : ""}`,
    no: "Stay",
    yes: "Leave",
  }),
  seasons: (name) => ({
    title: `Start ${name}?`,
    words: "Everyone starts again from 0. You can still see the season that ends.",
    no: "Not yet",
    yes: "Start it",
  }),
};

/** The buttons that say whether someone runs the club. @type {Record<string, boolean>} */
const RUNS_AFTER = { "put-in-charge": true, demote: false, "step-down": false };

function offerInvitation() {
  const words = `Join our Sheepshead club, ${heading().textContent}.`;
  offerLinkAndCode(find("#invitation", HTMLElement), `${home}#${heading().dataset.invite}`, words);
}

async function refresh() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 2 * LOOK_MS);
  const reply = await fetch(location.href, { signal: patience.signal });
  if (!reply.ok) return;
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (page.getElementById("club")?.dataset.runs !== runs) return location.reload();
  for (const part of findAll("[data-live]", page)) {
    if (drawn.get(part.id) === part.outerHTML) continue;
    drawn.set(part.id, part.outerHTML);
    for (const night of part.querySelectorAll("details")) {
      night.open = Boolean(document.getElementById(night.id)?.hasAttribute("open"));
    }
    document.getElementById(part.id)?.replaceWith(part);
  }
  showLocalTimes();
  offerInvitation();
}

/** @type {(route: string, name?: string, words?: string) => Promise<boolean>} */
const agreed = async (route, name = "", words = "") =>
  !QUESTIONS[route] || confirmed(QUESTIONS[route](shortName(name), words));

/** @param {DOMStringMap} button */
async function act({ do: route = "", key, name }) {
  const parting = route === "separate" && (await ask(`/api${home}/parting`, { person: key }));
  if (!(await agreed(route, name, parting.words))) return;
  if (route in RUNS_AFTER) await tell("runners", { person: key, runs: RUNS_AFTER[route] });
  else await tell(route, key ? { person: key } : {});
  if (route === "leave") return location.replace("/clubs");
  await refresh();
  if (route === "invite") find("#invitation", HTMLElement).scrollIntoView();
  if (route === "remove" && (await agreed("invite"))) await tell("invite").then(refresh);
}

/** @param {string} name */
const isBack = async (name) =>
  isTheNamesake(await findNamesake({ name }), {
    title: `Is this the same ${shortName(name)}?`,
    ifSo: "If so, they keep that score.",
    no: "No, someone else",
    yes: "Yes, the same",
  });

/** The form then says why it has a number. @param {string} wanted */
function checkNameIsGiven(wanted) {
  const given = heading().dataset.own ?? "";
  if (!/ \d+$/.test(given) || wanted.trim().endsWith(given.split(" ").at(-1) ?? "")) return;
  throw new Error(
    `Another member has that name, so you are ${given}. If you are one person, someone who runs the club can join the two.`,
  );
}

/** @param {HTMLFormElement} form */
function offerToUnite(form) {
  onSubmit(form, async () => {
    const [person, into] = [...form.querySelectorAll("select")].map(
      (one) => one.selectedOptions[0],
    );
    if (!person || !into) return;
    if (person.value === into.value) throw new Error("Choose two different people.");
    const [old, kept] = [person, into].map(({ dataset }) => shortName(dataset.name ?? ""));
    const runsIt = person.dataset.runs || into.dataset.runs;
    const pair = { person: person.value, into: into.value };
    const { found } = await ask(`/api${home}/together`, pair);
    const warning = found
      ? `They seem to be two people. ${found} If you join them, their`
      : "Their";
    const sure = await confirmed({
      title: `Are ${old} and ${kept} one person?`,
      words: `${warning} scores will add up under the name ${kept}, in every season. ${runsIt ? "A phone of either will run the club. " : ""}You can undo this under Members.`,
      no: "No, two people",
      yes: "Join them",
    });
    if (!sure) return;
    await tell("unite", pair);
    await refresh();
    form.closest("details")?.removeAttribute("open");
    find("#members", HTMLElement).scrollIntoView();
  });
}

/** @param {HTMLFormElement} form */
async function offerForm(form) {
  const { route = "", rules } = form.dataset;
  const chosen =
    rules && (await import("../dialogs/rule-controls.js")).chooseRules(JSON.parse(rules));
  onSubmit(form, async (fields) => {
    const name = String(fields.get("name"));
    if (!(await agreed(route, name))) return;
    const same = route === "names" ? await isBack(name) : undefined;
    await tell(route, { name, rules: chosen ? chosen() : undefined, same_person: same });
    if (route === "seasons") return leaveFor(home);
    await refresh();
    if (route === "names") form.reset();
    if (route === "members") checkNameIsGiven(name);
    form.closest("details")?.removeAttribute("open");
    find(chosen ? "#club-rules" : "#members", HTMLElement).scrollIntoView();
  });
}

/** @param {HTMLFormElement} form */
function offerToSetTheCall(form) {
  onSubmit(form, async (fields) => {
    await tell("settings", { call: fields.get("call") });
    await refresh();
    form.closest("details")?.removeAttribute("open");
    find("#ways-to-play", HTMLElement).scrollIntoView({ block: "center" });
  });
}

startPage(async () => {
  onSubmit(find("#open-table", HTMLFormElement), async () => {
    const { bots, length } = await api.profile();
    const { id } = await api.startGame({ club: home.split("/")[2], friends: true, bots, length });
    await leaveFor(`/table/${id}`);
  });
  addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLElement && target.dataset.do)) return;
    act(target.dataset).catch((error) => {
      showNotice(messageOf(error));
      scrollTo(0, 0);
    });
  });
  await Promise.all([...document.forms].filter((form) => form.dataset.route).map(offerForm));
  if (runs === "1") {
    offerToUnite(find("#unite", HTMLFormElement));
    offerToSetTheCall(find("#set-call", HTMLFormElement));
    offerToGiveBack(find("#give-back", HTMLFormElement));
  }
  showLocalTimes();
  offerInvitation();
  keepLooking(LOOK_MS, refresh);
  pageIsReady();
});
