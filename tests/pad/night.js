/**
 * Seeded nights of cards, scored on two phones: `node night.js URL TERMS SEED…`.
 * It prints, for each night, the pad, the hands that were played, and how often each thing happened.
 */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { setImmediate as settle } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { Phone, realFetch } from "./phone.js";

const [url, terms, ...seeds] = process.argv.slice(2);
const HANDS = 6;
const NAMES = ["Ann", "Bea", "Cy", "Dot", "Ed", "Flo"];
const RULES = [{}, { bump: true }, { all_pass: "doubler" }, { crack: true, safe_on_30: true }].map(
  (house) => ({ partner: "called-ace", ...house }),
);
const OUTCOME = ["picker", "partner", "band", "leaster"];

/** Of a hand on the pad, or of what was entered. */
const outcomeOf = (facts) => [...OUTCOME.map((name) => facts[name]), facts.doubles || 0].join();

class Night {
  played = [];
  happened = {};
  /** By a hand's id: the hand that was `meant`, if any was played, and what the pad should say. */
  #entries = new Map();
  /** The changes that were slips, and are about to be taken back. */
  #slips = new Set();
  #rules = RULES[0];
  #now = 1_800_000_000_000;
  #draws = 0;
  #losingWrites;

  constructor(seed) {
    this.seed = seed;
    this.names = NAMES.slice(0, seed % 3 ? 5 : 6);
  }

  async run() {
    const body = JSON.stringify({ players: this.names, rules: this.#rules });
    const made = await realFetch(`${url}/api/pads`, { method: "POST", body });
    this.padId = (await made.json()).id;
    this.phones = [-10_000, 10_000].map((fast) => {
      const clock = () => this.#now + fast;
      return new Phone({ url, padId: this.padId, terms: JSON.parse(terms), clock });
    });
    for (const phone of this.phones) await phone.open(true);
    while (this.played.length < HANDS) {
      await this.#playAHand();
      for (let turn = 0; turn < 3; turn++) await this.#betweenHands();
    }
    await this.#sendEverything();
    this.#checkEveryChangeArrived(await this.#pad());
    // Only now are the slips that nobody had noticed put right.
    const tab = await this.phones[0].open(true);
    for (const shown of tab.keeper.hands) await this.#putRight(tab, shown, false);
    tab.run(() => tab.keeper.configure({ ended: true }));
    await this.#sendEverything();
    const { seed, names, played, happened } = this;
    return { seed, names, played, happened, pad: await this.#pad() };
  }

  #checkEveryChangeArrived({ hands }) {
    const entries = hands.map(({ id }) => this.#entries.get(id));
    assert.deepEqual(
      entries.filter(({ meant }) => meant).map(({ meant }) => this.played.indexOf(meant)),
      [...this.played.keys()],
    );
    assert.deepEqual(
      hands.map(outcomeOf),
      entries.map(({ says }) => says),
    );
  }

  async #playAHand() {
    this.#now += 180_000;
    if (this.#chance(0.25)) this.#rules = this.#pick(RULES);
    const dealer = this.played.length % this.names.length;
    const hand = { dealer, rules: this.#rules, ...this.#anyOutcome(dealer, this.#rules) };
    this.played.push(hand);
    const [one, other] = this.#chance(0.5) ? this.phones : [...this.phones].reverse();
    const entries = [];
    for (const phone of this.#chance(0.5) ? [one, other] : [one]) {
      const tab = await this.#padTab(phone);
      const slip = this.#chance(0.4) && this.#anyOutcome(dealer, this.#rules);
      entries.push(this.#entering(tab, hand, slip || hand));
    }
    await this.#tapThrough(...entries);
  }

  async #betweenHands() {
    const phone = this.#pick(this.phones);
    if (this.#chance(0.3)) phone.hasSignal = !phone.hasSignal;
    if (phone.hasSignal && this.#chance(0.3)) await this.#reload(phone);
    if (this.#chance(0.5)) await this.#letItCatchUp(phone);
    const tab = await this.#padTab(phone);
    const draw = this.#random();
    if (draw < 0.07) await this.#enterAHandNeverPlayed(tab);
    else if (draw < 0.3) await this.#slipAndTakeBack(tab);
    else if (draw < 0.35 && this.names[0] === "Ann") {
      this.names = ["Annie", ...this.names.slice(1)];
      tab.run(() => tab.keeper.configure({ players: this.names }));
    } else {
      const wrong = tab.keeper.hands.filter((shown) => !this.#isRight(shown));
      const shown = this.#pick(wrong);
      if (shown) await this.#putRight(tab, shown, true);
      if (shown && this.#chance(0.6)) await this.#meddle(phone, shown.id);
    }
    await this.#letTimePass(8);
  }

  async #reload(phone) {
    this.#note("reload");
    if (phone.tabs.length > 1 || this.#chance(0.6)) phone.close(this.#pick(phone.tabs));
    await phone.open(this.#chance(0.7));
  }

  async #enterAHandNeverPlayed(tab) {
    this.#now += 180_000;
    const { dealer, rules } = tab.keeper.entry.deal;
    await this.#tapThrough(
      this.#entering(tab, null, { dealer, ...this.#anyOutcome(dealer, rules) }),
    );
    this.#now += 180_000;
  }

  /** No write is answered meanwhile, so the change still waits, though it may have arrived. */
  async #slipAndTakeBack(tab) {
    const { keeper, outbox, phone } = tab;
    const sent = keeper.hands.filter(({ hand }) => hand);
    const { hand } = sent.find((shown) => !this.#isRight(shown)) ?? this.#pick(sent) ?? {};
    const meant = hand && this.#entries.get(hand.id).meant;
    if (!meant) return;
    const slip = this.#anyOutcome(hand.dealer, hand.rules);
    if (outcomeOf(slip) === outcomeOf(meant)) return;
    this.#losingWrites = phone;
    if (this.#chance(0.5)) tab.run(() => keeper.remove(hand));
    else this.#correct(tab, hand, slip);
    const { id } = outbox.waiting.at(-1);
    this.#slips.add(id);
    if (this.#chance(0.7)) await this.#letItCatchUp(phone);
    await this.#meddle(phone, hand.id);
    this.#takeBack(tab, id);
    this.#losingWrites = undefined;
  }

  /** Whoever has the other phone sees to the same hand, if it looks wrong there. */
  async #meddle(phone, id) {
    const other = this.phones.find((each) => each !== phone);
    if (this.#chance(0.5)) await this.#letItCatchUp(other);
    const tab = await this.#padTab(other);
    const shown = tab.keeper.hands.find((each) => each.id === id);
    if (shown) await this.#putRight(tab, shown, true);
    if (this.#chance(0.5)) await this.#letItCatchUp(other);
  }

  async #putRight(tab, shown, mayEnterAgain) {
    if (this.#isRight(shown)) return;
    const entry = this.#entries.get(shown.id);
    const { meant } = entry;
    const again =
      mayEnterAgain && meant === this.played.at(-1) && (!shown.hand || this.#chance(0.4));
    if (meant && !again) {
      if (shown.hand) {
        this.#correct(tab, shown.hand, meant);
        entry.says = outcomeOf(meant);
      }
      return;
    }
    if (shown.hand) tab.run(() => tab.keeper.remove(shown.hand));
    else {
      const { id, takenBack } = tab.outbox.waiting.find(({ edit }) => edit.hand?.id === shown.id);
      if (takenBack) return;
      this.#takeBack(tab, id);
    }
    if (meant) await this.#tapThrough(this.#entering(tab, meant, meant));
    else entry.says = "gone";
  }

  #isRight({ id, facts }) {
    const { meant } = this.#entries.get(id);
    return Boolean(meant) && outcomeOf(facts) === outcomeOf(meant);
  }

  #takeBack(tab, id) {
    const change = tab.outbox.waiting.find((waiting) => waiting.id === id);
    if (change) this.#note(`take back ${change.edit.kind}${change.attempt ? " once sent" : ""}`);
    tab.run(() => tab.outbox.takeBack(id));
  }

  #correct(tab, hand, facts) {
    this.#note("correct");
    tab.keeper.beginCorrecting(hand);
    while (!this.#tap(tab, facts));
  }

  /** Yields after each tap. Whoever sees that the hand is on the pad does not enter it again. */
  *#entering(tab, meant, facts) {
    const { keeper } = tab;
    const there = keeper.hands.find(({ id }) => meant && this.#entries.get(id).meant === meant);
    if (there) return;
    if (meant) tab.run(() => keeper.configure({ rules: meant.rules }));
    const dealer = meant?.dealer ?? facts.dealer;
    if (this.names.length > 5 || this.#chance(0.5)) keeper.chooseDealer(dealer);
    while (!this.#tap(tab, facts)) yield;
    this.#entries.set(tab.outbox.waiting.at(-1).edit.hand.id, { meant, says: outcomeOf(facts) });
  }

  async #tapThrough(...entries) {
    for (let left = entries; left.length; ) {
      const entry = this.#chance(0.7) ? left[0] : left.at(-1);
      if (entry.next().done) left = left.filter((other) => other !== entry);
      this.#now += this.#random() * 20_000;
      await this.#letTimePass(3);
    }
  }

  /** Gives whether that was the hand's last question. */
  #tap(tab, facts) {
    const fits = (answer) =>
      Object.entries(answer.facts).every(
        ([name, value]) => (facts[name] ?? null) === (value === false ? null : value),
      );
    const answer = tab.keeper.question.answers.find(fits);
    assert(answer, `No answer to "${tab.keeper.question.text}" fits ${JSON.stringify(facts)}`);
    const doubles = Math.min(facts.doubles ?? 0, tab.keeper.entry.deal.terms.most_doubles);
    return Boolean(tab.run(() => tab.keeper.answer(answer, doubles)));
  }

  /** There are few, so that different hands often come out alike. */
  #anyOutcome(dealer, rules) {
    const chairs = [0, 1, 2].filter((chair) => this.names.length === 5 || chair !== dealer);
    if (this.#chance(0.3)) {
      return rules.all_pass === "doubler" ? { passed: true } : { leaster: chairs[0] };
    }
    const partner = this.#chance(0.5) ? chairs[1] : null;
    const doubles = rules.crack && this.#chance(0.5) ? 1 : 0;
    return { picker: chairs[0], partner, band: this.#pick(["won", "lost"]), doubles };
  }

  async #letTimePass(most) {
    await settle();
    for (let steps = Math.floor(this.#random() * (most + 1)); steps > 0; steps--) {
      await this.#step(this.#pick(this.phones));
    }
  }

  async #letItCatchUp(phone) {
    if (!phone.hasSignal) return;
    await this.#attendTo(this.#pick(phone.tabs));
    for (let steps = 0; steps < 24 && this.#isBusy(phone); steps++) await this.#step(phone);
  }

  async #step(phone) {
    const message = this.#pick(phone.inFlight);
    if (message) {
      const { reply, path, request } = message;
      const answersAWrite = reply && path.startsWith("/api/pads") && request.body;
      const odds = phone === this.#losingWrites ? 1 : 0.25;
      const isLost = !phone.hasSignal || this.#chance(answersAWrite ? odds : 0.05);
      if (isLost && answersAWrite) this.#note("reply lost");
      await phone.carry(message, isLost);
    }
    if (!message || this.#chance(0.05)) await this.#attendTo(this.#pick(phone.tabs));
  }

  #isBusy(phone) {
    return phone.inFlight.length > 0 || phone.tabs[0].outbox.waiting.length > 0;
  }

  /** Answers its question, or else has it look at the pad, as its timer would. */
  async #attendTo({ keeper, outbox, run }) {
    const asked = outbox.holdUp;
    if (keeper && asked?.doubt) {
      const yes = this.#truthfully(asked, outbox);
      this.#note(`${asked.doubt.question.title}: ${asked.doubt.question[yes ? "yes" : "no"]}`);
      run(() => outbox.answer(asked, yes));
    } else run(() => outbox.sync());
    await settle();
  }

  #truthfully({ change: { id, edit }, doubt }, { pad, waiting }) {
    if (edit.kind === "settings")
      return !edit.to.rules || isDeepStrictEqual(edit.to.rules, this.#rules);
    if (doubt.question.title === "A name was changed meanwhile") return true;
    const { meant } = this.#entries.get(edit.hand.id);
    const isSame = (other) => other !== edit.hand.id && this.#entries.get(other).meant === meant;
    if (edit.kind === "add") {
      const isGoing = (other) =>
        waiting.some(
          (later) =>
            later.edit.kind === "remove" &&
            later.edit.hand.id === other &&
            !this.#slips.has(later.id),
        );
      return !meant || !doubt.about.some((other) => isSame(other) && !isGoing(other));
    }
    if (edit.kind === "remove") {
      if (this.#slips.has(id)) return false;
      return !meant || pad.hands.some((other) => isSame(other.id)) || this.#chance(0.5);
    }
    return outcomeOf(edit.facts) === outcomeOf(meant);
  }

  async #sendEverything() {
    for (const phone of this.phones) {
      phone.hasSignal = true;
      await this.#padTab(phone);
    }
    const isBusy = (phone) => this.#isBusy(phone);
    for (let steps = 0; this.phones.some(isBusy); steps++) {
      assert(steps < 3000, "Something waits for ever.");
      const phone = this.#pick(this.phones.filter(isBusy));
      const message = this.#pick(phone.inFlight);
      await (message ? phone.carry(message, false) : this.#attendTo(this.#pick(phone.tabs)));
    }
  }

  /** Opening the page needs a signal, so whoever has none open goes where there is one. */
  async #padTab(phone) {
    return this.#pick(phone.tabs.filter(({ keeper }) => keeper)) ?? phone.open(true);
  }

  async #pad() {
    return (await realFetch(`${url}/api/pads/${this.padId}`)).json();
  }

  #note(what) {
    this.happened[what] = (this.happened[what] ?? 0) + 1;
  }

  #random() {
    return (
      createHash("sha256")
        .update(`${this.seed} ${this.#draws++}`)
        .digest()
        .readUInt32BE() /
      2 ** 32
    );
  }

  #chance(share) {
    return this.#random() < share;
  }

  #pick(things) {
    return things[Math.floor(this.#random() * things.length)];
  }
}

const nights = await Promise.all(
  seeds
    .map(Number)
    .map((seed) => new Night(seed).run().catch((error) => ({ seed, failure: error.stack }))),
);
// The requests of closed tabs are still waiting to time out.
process.stdout.write(JSON.stringify(nights), () => process.exit());
