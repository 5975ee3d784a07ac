/** Keeping a table that strangers have enjoyed, and making a club of it. */
/** @import { Friends, Person, TableView } from "#api" */
/** @import { Tell } from "./people.js" */
import { messageOf, showNotice } from "../lib/banner.js";
import { confirmed } from "../lib/dialogs.js";
import { fill, find, make } from "../lib/dom.js";
import { api } from "../net/api.js";
import { departure } from "../net/live-table.js";
import { listed, shortName } from "../table/wording.js";

/** @typedef {{title: string, words: string, buttons: [string, () => unknown][]}} Offer */

const CLUB = {
  title: "Make this table a club?",
  words:
    "A club keeps standings for a season, and gives you a place to meet again. You will run it. The others here can each choose to join.",
  no: "Not now",
  yes: "Make the club",
};
const JOIN = {
  title: "Join the club?",
  words: "Its members will see your name and your scores there. You can leave it at any time.",
  no: "Not now",
  yes: "Join",
};
const MOVE = {
  title: "Go to your own table?",
  words: "You leave this one, and a computer player takes your seat. Those who agreed can follow.",
  no: "Stay here",
  yes: "Go",
};

const WITHDRAW = "Take it back";

const underPeople = make("section", { class: "together stack", hidden: "" });
const onTheResult = make("div", { class: "together stack" });
const late = make("p", { class: "why" }, "You joined late, so this game is no loss for you.");
find("#people .who-has-come", HTMLElement).after(underPeople);
const uncounted = make(
  "p",
  { class: "why" },
  "The computer played all of this hand for you, so it is not in your total.",
);
/** Each is said once, however often someone changes their mind. @type {Set<string>} */
const mentioned = new Set();
let drawn = "";
/** @type {Friends | undefined} */
let before;

/** @type {(view: TableView, friends: Friends, me: Person, tell: Tell) => void} */
export function offerToStayTogether(view, friends, me, tell) {
  const offer = keeping(view, friends, me, tell) ?? club(view, friends, me, tell);
  const facts = JSON.stringify(offer);
  if (facts !== drawn) for (const place of [underPeople, onTheResult]) draw(place, offer);
  drawn = facts;
  underPeople.hidden = !offer;

  const isOver = view.winners.length > 0;
  const isWanted = friends.people.some(({ keeps }) => keeps) || friends.others_moved;
  const belongs = (isOver && friends.own_totals) || isWanted || friends.may_join_club;
  layOnTheResult(onTheResult, Boolean(offer && view.result && belongs));
  layOnTheResult(late, isOver && me.late && !view.winners.includes(me.seat ?? -1));
  layOnTheResult(uncounted, me.uncounted);
  const news = offer && newsOfKeeping(friends, me);
  if (news && !mentioned.has(news)) {
    mentioned.add(news);
    if (!view.result && !underPeople.closest("dialog[open]")) showNotice(news);
  }
  if (before) tellWhatChanged(before, friends, me);
  before = friends;
}

/** During a hand the offer is out of sight. @type {(friends: Friends, me: Person) => string} */
function newsOfKeeping({ people, may_move, others_moved }, me) {
  if (others_moved) return "Your own table is ready. Tap People to go there.";
  if (may_move) return "It is agreed: you can have a table of your own. Tap People to go there.";
  const asks = !me.keeps && people.find(({ keeps }) => keeps);
  if (!asks) return "";
  return `${shortName(asks.name)} would like to go on playing with you. Tap People to answer.`;
}

/** The result may have been drawn again without it. @type {(part: HTMLElement, shown: boolean) => void} */
function layOnTheResult(part, shown) {
  if (!shown) part.remove();
  else if (!part.isConnected) document.querySelector(".result .verdict")?.after(part);
}

/** @type {(was: Friends, now: Friends, me: Person) => void} */
function tellWhatChanged(was, now, me) {
  const wasKept = was.people.some(
    ({ key, keeps }) => keeps && now.people.some((one) => one.key === key),
  );
  const stayed = was.people.every(({ key }) => now.people.some((one) => one.key === key));
  if (was.runs_itself && !now.runs_itself && wasKept && stayed) {
    showNotice("The table is yours to keep. It is private now.");
  } else if (!was.open && now.open && !me.host) {
    showNotice("The host has opened this table to anyone. Each turn now has a clock.");
  } else if (!was.club && now.may_join_club) {
    showNotice("This table has a club now. You can join it under People.");
  } else if (
    !was.runs_itself &&
    !now.may_join_club &&
    now.club &&
    (was.may_join_club || !was.club)
  ) {
    showNotice("You are in the club. Find it on Home.");
  }
}

/** @type {(place: HTMLElement, offer: Offer | undefined) => void} */
function draw(place, offer) {
  if (!offer) return;
  const hadFocus = place.contains(document.activeElement);
  const buttons = offer.buttons.map(([label, press]) => {
    const button = make("button", { type: "button", class: "small" }, label);
    button.classList.toggle("undoes", label === WITHDRAW);
    button.onclick = press;
    return button;
  });
  fill(
    place,
    make("p", {}, make("strong", {}, offer.title), " ", make("small", {}, offer.words)),
    make("p", { class: "row" }, ...buttons),
  );
  if (hadFocus) buttons[0]?.focus();
}

/** @param {Person[]} people */
const named = (people) =>
  listed([
    ...people.filter(({ you }) => you).map(() => "you"),
    ...people.filter(({ you }) => !you).map(({ name }) => shortName(name)),
  ]);

/** @type {(view: TableView, friends: Friends, me: Person, tell: Tell) => Offer | undefined} */
function keeping({ id, phase }, { people, may_move, others_moved }, me, tell) {
  /** @type {Offer["buttons"][number]} */
  const move = ["Go to our own table", () => moveFrom(id)];
  if (others_moved) {
    const words = "Someone who agreed to keep this table has gone there.";
    return { title: "Your own table is ready.", words, buttons: [move] };
  }
  const seated = people.filter(({ seat }) => seat !== null);
  if (me.seat === null || me.parting || seated.length < 2) return;
  if (phase === "waiting" || !seated.some(({ stranger }) => stranger)) return;
  const agreed = `Agreed so far: ${named(seated.filter(({ keeps }) => keeps))}`;
  if (!me.keeps) {
    return {
      title: seated.some(({ keeps }) => keeps) ? agreed : "Enjoying the company?",
      words:
        "If you agree to keep the table, it becomes private. Then you can type to each other, and make it a club.",
      buttons: [["Keep this table", () => tell("keep", { keep: true })]],
    };
  }
  const awaited = seated.filter(({ keeps, stranger, owner }) => !keeps && (stranger || owner));
  /** @type {Offer["buttons"][number]} */
  const withdraw = [WITHDRAW, () => tell("keep", { keep: false })];
  return {
    title: agreed,
    words: `Waiting for ${awaited.length ? named(awaited) : "one more"} to keep the table too.`,
    buttons: may_move ? [move, withdraw] : [withdraw],
  };
}

/** @param {string} id */
async function moveFrom(id) {
  if (!(await confirmed(MOVE))) return;
  // Once this table is left, its page would go to Home, and may hear of that before the reply.
  departure.held = true;
  try {
    location.replace(`/table/${(await api.tell(id, "own-table")).id}`);
  } catch (error) {
    departure.held = false;
    showNotice(messageOf(error));
  }
}

/** @type {(view: TableView, friends: Friends, me: Person, tell: Tell) => Offer | undefined} */
function club(view, { people, runs_itself, club: made, may_join_club }, me, tell) {
  if (runs_itself || me.seat === null) return;
  const asking = (/** @type {typeof CLUB} */ question) => async () =>
    (await confirmed(question)) && tell("club");
  if (may_join_club) {
    const words = "Join it to be in its standings, and to meet again.";
    return { title: "This table has a club.", words, buttons: [["Join the club", asking(JOIN)]] };
  }
  if (made || view.phase === "waiting" || people.filter(({ seat }) => seat !== null).length < 2)
    return;
  const words = "A club keeps your standings for a season.";
  return { title: "Want to meet again?", words, buttons: [["Make it a club", asking(CLUB)]] };
}
