/**
 * `node basement.js URL RECKONER SEED…`: for each seed, a phone with no cookie starts a pad and
 * keeps a random night with little or no signal. Then two tabs send it, and replies are lost.
 * It prints what happened, and fails unless the server's sheet is the one that the phone showed.
 */
import assert from "node:assert/strict";
import { setImmediate as settle } from "node:timers/promises";
import { Phone, realFetch } from "./phone.js";
import { ChangeStore } from "./static/js/pad/change-store.js";
import { newPadId } from "./static/js/pad/kept-pads.js";

const [url, reckoner, ...seeds] = process.argv.slice(2);
const NAMES = "Ann Bea Cy Dot Ed Flo Gus Hal Ida Jo Kay Lou".split(" ");
const SWITCHES = ["bump", "safe_on_30", "picker_pays", "crack", "blitz", "under"];
const happened = new Set();
let state = 0;
let now = 0;

function below(limit) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
}
const oneOf = (things) => things[below(things.length)];

const someRules = () => ({
  partner: "called-ace",
  all_pass: oneOf([undefined, "dealer-picks", "doubler", "doubler", "schwanzer"]),
  ...Object.fromEntries(SWITCHES.filter(() => below(2)).map((name) => [name, true])),
});

function enterHand(keeper) {
  const doubles = below(3) ? 0 : below(keeper.entry.deal.terms.most_doubles + 1);
  for (let words; !words; ) {
    const { answers, withDoubles } = keeper.question;
    words = keeper.answer(below(4) ? oneOf(answers) : answers.at(-1), withDoubles ? doubles : 0);
  }
}

/** Each gives false if it cannot be done now. */
const DEEDS = {
  amounts(keeper) {
    const { players, seated } = keeper.entry.deal;
    const scores = players.map((_, player) => [3, -3][seated.indexOf(player)] ?? 0);
    keeper.enterAmounts(keeper.entry, { scores, note: oneOf(["", "Renege"]), hands: below(3) });
  },
  correct(keeper, hand) {
    if (!hand) return false;
    keeper.beginCorrecting(hand);
    enterHand(keeper);
  },
  remove: (keeper, hand) => Boolean(hand) && keeper.remove(hand),
  forgotten(keeper, hand) {
    if (!hand) return false;
    keeper.beginForgotten(hand.id);
    enterHand(keeper);
  },
  "take back"({ outbox }) {
    const last = outbox.waiting.at(-1);
    return Boolean(last) && outbox.takeBack(last.id);
  },
  arrive(keeper) {
    const { players, seated } = keeper.outlook;
    const away = NAMES.filter((name) => !seated.includes(players.indexOf(name)));
    return seated.length < 12 && keeper.seat(oneOf(away), oneOf(seated));
  },
  leave: (keeper) =>
    keeper.outlook.seated.length > 3 && keeper.unseat(oneOf(keeper.outlook.seated)),
  "sit out"(keeper) {
    const { seated } = keeper.entry.deal;
    keeper.chooseSittingOut(seated.slice(3 + below(3)));
    enterHand(keeper);
  },
  rules(keeper) {
    keeper.configure({ rules: someRules() });
  },
};

async function send(phone) {
  const tabs = [phone.tabs[0], await phone.open(false)];
  for (let round = 0; !tabs[0].outbox.isMade || tabs[0].outbox.waiting.length; round++) {
    assert(round < 500, "It is never sent.");
    for (const { outbox, run } of tabs) run(() => outbox.sync());
    await settle();
    while (phone.inFlight.length) {
      const message = oneOf(phone.inFlight);
      const isLost = !below(message.path === "/api/pads" ? 2 : 20);
      if (isLost && message.reply) happened.add(`reply lost: ${message.path.slice(0, 10)}`);
      await phone.carry(message, isLost);
    }
    for (const { outbox } of tabs) assert.equal(outbox.holdUp, undefined);
  }
}

/** Closes the browser, with nothing on its way, and opens the pad again. */
function reopen(phone) {
  phone.tabs = [];
  phone.inFlight = [];
  return phone.open(true);
}

const shown = ({ players, seated, totals, stake, hands }) => ({
  players,
  seated,
  totals,
  stake,
  hands: hands.map(({ id, earlier, kind, stake, scores, story }) => [
    [id, earlier, kind, stake, story],
    scores.map((score) => score + 0),
  ]),
});

for (const seed of seeds) {
  state = Math.imul(Number(seed), 2654435761);
  now = Date.now();
  const padId = newPadId();
  const phone = new Phone({ url, padId, terms: JSON.parse(reckoner), clock: () => now });
  Object.assign(phone, { hasSignal: false, opensKept: true });
  const start = { id: padId, players: NAMES.slice(0, 3 + below(6)), rules: someRules() };
  assert(new ChangeStore(() => phone.storage).pads.start({ ...start, club: null }));
  // The second half changes hands that the server has.
  for (const isLast of [false, true]) {
    let tab = await reopen(phone);
    for (let turn = 0; turn < 18; turn++) {
      now += 180_000;
      if (!below(10)) tab = await reopen(phone);
      const { keeper, run } = tab;
      const name = below(2) ? oneOf(Object.keys(DEEDS)) : "hand";
      const deed = DEEDS[name] ?? enterHand;
      if (run(() => deed(keeper, oneOf(keeper.sheet.hands))) !== false) happened.add(name);
    }
    if (isLast) tab.run(() => tab.keeper.configure({ ended: true }));
    const onThePhone = shown((await reopen(phone)).keeper.sheet);
    await send(phone);
    const pad = await (await realFetch(`${url}/api/pads/${padId}`)).json();
    assert.deepEqual(onThePhone, shown(pad));
    assert.deepEqual(shown((await reopen(phone)).keeper.sheet), shown(pad));
    assert.equal(pad.ended, isLast);
    for (const { kind, stake } of pad.hands) happened.add(kind).add(`stake ${stake}`);
  }
}
process.stdout.write(JSON.stringify([...happened]), () => process.exit());
