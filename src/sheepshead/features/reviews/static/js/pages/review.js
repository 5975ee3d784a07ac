/** Steps through a hand with every card face up, while its choices are graded. */
/** @import { Decision, Moment, Profile, Review, TableView } from "#api" */

import { checks, keyOf } from "../fairness/check-deal.js";
import { showDealCheck } from "../fairness/show-check.js";
import { offerLink } from "../friends/copy-link.js";
import { messageOf, showNotice } from "../lib/banner.js";
import { cardCorner, cardName, labelledCard } from "../lib/cards.js";
import { fill, find, findAll, make } from "../lib/dom.js";
import { prefer } from "../lib/preferences.js";
import { pageIsReady, startPage } from "../lib/start.js";
import { playedHere, seatNames, wayBack } from "../lib/storage.js";
import { api, ask } from "../net/api.js";
import { Grades, TRIES } from "../review/grades.js";
import { firstSeat, openingFor, othersIn, seatLinks, sharedPath } from "../review/link-notes.js";
import { askWhy, playsOffBook, questionButton, withNames } from "../review/off-book.js";
import { overviewLines } from "../review/overview.js";
import { tablesOfPastHands } from "../review/past-tables.js";
import { inWords, outcome, verdict, whatHappened } from "../review/remarks.js";
import { plot } from "../review/score-plot.js";
import { Felt } from "../table/felt.js";
import { placeOf } from "../table/seats.js";
import { nameOf } from "../table/wording.js";

const PAR_NOTE = /^(\d+) (pick|pass|alone|(?:bury|call|play)(?: [789TJQKA][CSHD]){1,2})$/;
const STEPPING =
  "Every card is face up. Go forward a move at a time, or straight to your next choice.";
const part = (/** @type {string} */ selector) => find(selector, HTMLElement);
const code = part("[data-code]").dataset.code ?? "";
const path = `/api/reviews/${code}`;
/** What the table knew, and the link does not hold: who sat out, and whose the moves were. */
const notes = new URLSearchParams(location.search);
const others = othersIn(notes);
const felt = new Felt(part(".felt"));
/** @type {Review["moments"]} */
let moments = [];
/** @type {Review["decisions"]} */
let decisions = [];
/** The seat's choices that came when no card could change the score. @type {number[]} */
let settled = [];
let seat = 0;
let last = 0;
/** @type {Grades} */
let grades;
let now = 0;
let retrying = false;
let opening = "";
/** The table that the hand was played at, if this browser knows. @type {import("../review/off-book.js").TableHand | undefined} */
let playedAt;
/** @type {import("../review/off-book.js").NamedPlay[]} */
let offBook = [];
const offBookNow = () => offBook.find(({ index }) => index === now - 1);

/** @param {number} moment */
function show(moment) {
  now = Math.min(last, Math.max(0, moment));
  const shown = moments[now];
  if (!shown) return;
  drawTable(shown, grades.byMoment.get(now));
  drawRemarks(shown.view, grades.byMoment.get(now));
  drawChoices();
  drawPlot();
  part(".study").classList.toggle("wordy", now === 0 || decisions.includes(now - 1));
  part("#back").setAttribute("aria-disabled", String(now === 0));
  for (const onward of ["#forward", "#next-choice"]) {
    part(onward).setAttribute("aria-disabled", String(now === last));
  }
  // A reload, or the Back button, then comes to the same moment.
  if (now !== linkedMoment()) history.replaceState(history.state, "", `#${now}`);
}

/** @type {(moment: Moment, decision?: Decision) => void} */
function drawTable({ view, hands, blind }, decision) {
  felt.draw({ ...view, turn: null, trick: view.trick ?? view.tricks.at(-1) ?? null });
  fill(part(".blind"), ...blind.map((card) => labelledCard(card)));
  part(".blind").setAttribute("aria-label", `The blind: ${blind.map(cardName).join(" and ")}`);
  const better = decision && decision.best !== decision.played ? decision.best.split(" ") : [];
  hands.forEach((cards, holder) => {
    const corners = cards.map((card) => {
      const corner = cardCorner(card);
      corner.classList.toggle("better", holder === seat && better.includes(card));
      return corner;
    });
    part(`.place-${placeOf(view, holder)}`).append(
      make("div", { class: "open-hand row centred" }, ...corners),
    );
  });
}

/** @type {(view: TableView, decision?: Decision) => void} */
function drawRemarks(view, decision) {
  const chose = decisions.includes(now - 1);
  part("#again").setAttribute("aria-disabled", String(!chose));
  const toLink = (/** @type {{moment: number}} */ { moment }) => `#${moment}`;
  const surprise = offBookNow();
  const mark = surprise ? make("span", { class: "grade" }, "Off the book") : null;
  const lines = now
    ? [
        notes.get("seat") === "par" && make("p", {}, opening),
        make("h2", {}, chose ? grades.markOf(now - 1) : mark, " ", whatHappened(view)),
        surprise ? make("p", { class: "menu" }, questionButton(surprise, "ask-why")) : null,
        parChoice(decision),
        decision ? verdict(decision) : whyNotGraded(),
        make("p", {}, outcome(view)),
      ]
    : [
        opening ? make("p", {}, opening) : null,
        overviewLines(grades.overview, grades.state === "done" && decisions.length > 0, toLink),
        offBook.length > 0 && make("p", { class: "menu" }, ...offBook.map(linkToPlay)),
        make("h2", {}, whatHappened(view)),
        make("p", {}, STEPPING),
      ];
  // Drawn again, the same words would be read out again, and a link would go from under a finger.
  const fresh = make("div", {}, ...lines);
  if (fresh.innerHTML !== part(".remarks").innerHTML) fill(part(".remarks"), ...fresh.childNodes);
  part(".notes").scrollTop = 0;
}

/** @param {import("../review/off-book.js").NamedPlay} play */
const linkToPlay = ({ index, card, trick }) =>
  make(
    "a",
    { href: `#${index + 1}` },
    make("strong", {}, "Off the book:"),
    ` The ${cardName(card)}, in trick ${trick}.`,
  );

/** A link does not say which seats were bots', so the table is asked. @type {(review: Review) => Promise<void>} */
async function markPlaysOffBook({ codes, moments: [dealt] }) {
  playedAt = codes
    .map((each) => playedHere.read(each) ?? tablesOfPastHands.read(each))
    .find(Boolean);
  if (!playedAt || !dealt) return;
  offBook = ((await playsOffBook(playedAt)) ?? [])
    .filter((play) => play.seat !== seat)
    .map((play) => withNames(play, (played) => nameOf(dealt.view, played.seat)));
  if (offBook.length) redraw();
}

function whyNotGraded() {
  if (others.includes(now - 1)) {
    const mover = notes.get("seat") === "shared" ? "by the computer" : "before you took over";
    return make("p", {}, `This move was made ${mover}, so it is not graded.`);
  }
  const why = "No card could change the score by now, so this one is not graded.";
  return settled.includes(now - 1) && make("p", {}, why);
}

/** From the daily deals, where the player and par parted ways. @param {Decision} [decision] */
function parChoice(decision) {
  const [, index, action] = notes.get("par")?.match(PAR_NOTE) ?? [];
  if (!action || Number(index) !== now - 1) return null;
  const fine = decision?.grade === "good" ? " Yours was good too." : "";
  return make("p", {}, make("strong", {}, "Par went another way: "), `${inWords(action)}.${fine}`);
}

function drawChoices() {
  findAll(".graded button").forEach((button, place) => {
    const index = decisions[place] ?? 0;
    const [, played = ""] = moments[last]?.view.history[index] ?? [];
    fill(button, grades.markOf(index), " ", inWords(played));
    button.setAttribute("aria-current", String(index === now - 1));
  });
}

function listChoices() {
  for (const index of decisions) {
    const button = make("button", { type: "button" });
    button.addEventListener("click", () => show(index + 1));
    part(".graded").append(make("li", {}, button));
  }
}

function drawPlot() {
  /** @type {import("../review/score-plot.js").Point[]} */
  const points = [...grades.byMoment].map(([at, { expected, grade }]) => ({
    at,
    score: expected,
    kind: grade,
  }));
  const score = moments[last]?.view.result?.scores[seat];
  if (score !== undefined && points.length === decisions.length) {
    points.push({ at: last, score, kind: "final" });
  }
  fill(part(".drawing"), plot(points, now, last));
}

/** Someone who is reading further down keeps their place. */
function redraw() {
  const { scrollTop } = part(".notes");
  show(now);
  part(".notes").scrollTop = scrollTop;
}

async function tryAgain() {
  if (retrying) return;
  retrying = true;
  const from = `${location.pathname}${location.search}#${now}`;
  try {
    /** @type {TableView} */
    const practice = await ask(`${path}/decisions/${now - 1}/retry`, {}, { tries: TRIES });
    wayBack.write(practice.id, from);
    location.assign(`/table/${practice.id}`);
  } catch (error) {
    showNotice(messageOf(error));
  } finally {
    retrying = false;
  }
}

function offerTheWayBack() {
  const path = wayBack.read(seatNames.key(code));
  if (!path) return;
  const place = path.startsWith("/daily") ? "Result" : "Table";
  part("#way-back").setAttribute("href", path);
  part("#way-back").setAttribute("aria-label", `Back to the ${place.toLowerCase()}`);
  part("#way-back span").textContent = place;
  part("#way-back").hidden = false;
}

/** Only the browser that played the hand knows these. */
function showWhatTheTableKnew() {
  const hand = playedHere.read(code);
  const check = hand && checks.read(keyOf(hand));
  part("#assisted").hidden = !hand?.assisted;
  part("#checked").hidden = !check;
  if (check?.verdict === "failed") part("#checked").textContent = "This deal failed its check";
  part("#checked").addEventListener("click", () => showDealCheck(check));
}

const linkedMoment = () => Number.parseInt(location.hash.slice(1), 10) || 0;

/** The server calls every other seat by a bot's name. @type {(names: string[], own: string) => void} */
function nameTheSeats(names, own) {
  const first = firstSeat(notes, own);
  for (const { view } of moments) {
    view.players.forEach((player, other) => {
      const name = other === first?.seat ? first.name : names[other];
      if (name && other !== seat) player.name = name;
    });
  }
}

/** @type {Record<string, () => void>} */
const presses = {
  "#back": () => show(now - 1),
  "#forward": () => show(now + 1),
  "#next-choice": () => show((decisions.find((index) => index >= now) ?? last) + 1),
  "#again": tryAgain,
  "#show-seats": () => find("#seats", HTMLDialogElement).showModal(),
  "#show-share": () => find("#share", HTMLDialogElement).showModal(),
};
for (const [selector, press] of Object.entries(presses)) {
  const button = part(selector);
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") === "true") showNotice(button.dataset.whyNot ?? "");
    else press();
  });
}
part(".remarks").addEventListener("click", (event) => {
  const [play, asks] = [
    offBookNow(),
    event.target instanceof Element && event.target.closest(".ask-why"),
  ];
  if (asks && play && playedAt) askWhy(playedAt, play);
  const link = event.target instanceof Element && event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  show(Number(link.getAttribute("href")?.slice(1)));
});
addEventListener("hashchange", () => show(linkedMoment()));
addEventListener("keydown", ({ key }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (step && !document.querySelector("dialog[open]")) show(now + step);
});
startPage(async () => {
  /** @type {[Profile, Review]} */
  const [profile, review] = await Promise.all([api.profile(), ask(path)]);
  ({ moments, seat } = review);
  grades = new Grades(path, review, others, redraw);
  decisions = grades.choices;
  settled = review.decisions.filter((index) => !decisions.includes(index));
  last = moments.length - 1;
  const names = seatNames.book.read(seatNames.key(code)) ?? [];
  opening = openingFor(notes, names[seat]);
  if (notes.get("seat") === "par") part("h1").textContent = "Par’s play";
  // The record's dealer is then only the last to speak.
  if (notes.get("dealer") === "out") for (const { view } of moments) view.dealer = -1;
  nameTheSeats(names, profile.name);
  const isAnothers = ["borrowed", "par"].includes(notes.get("seat") ?? "");
  prefer(isAnothers ? { ...profile, face: "sheep" } : profile);
  offerLink(part("#share"), sharedPath(notes));
  fill(part("#seats nav"), ...seatLinks(notes, review));
  offerTheWayBack();
  showWhatTheTableKnew();
  listChoices();
  pageIsReady();
  show(linkedMoment());
  await Promise.all([markPlaysOffBook(review), grades.fetchAll()]);
});
