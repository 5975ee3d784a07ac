/** What the pad's page does, apart from drawing: it takes a person's taps, and posts their changes. */
/** @import { PadHand, PadView } from "#api" */
/** @import { ChangeStore } from "./change-store.js" */
/** @import { Edit, Settings, Sight } from "./changes.js" */
/** @import { Roll } from "./numbering.js" */
/** @import { Expected, Outlook } from "./outlook.js" */
/** @import { Answer, Deal, Facts } from "./questions.js" */
/** @import { Reckoner } from "./reckoning.js" */
import { identityOf } from "./changes.js";
import { called } from "./hand-names.js";
import { Outbox } from "./outbox.js";
import { outlookOf, playedIn } from "./outlook.js";
import { factsOf, isSameHand, nextQuestion } from "./questions.js";
import { rowFor, sheetOf } from "./reckoning.js";
import { dealerAfter, sittingOutFor } from "./seating.js";
import { settingsOf } from "./settings-changes.js";
import { amountsEntered, arrival, checkSittingOut, leaving, newSettings } from "./wishes.js";

/**
 * @typedef {object} Entry
 * @property {string} title
 * @property {Deal} deal
 * @property {Sight} saw
 * @property {Roll} roll
 * @property {{hand: PadHand, was: Facts[]}} [correcting]
 * @property {Expected} [before] for a forgotten hand, the one that follows it
 */

export class Scorekeeper {
  outbox;
  #store;
  #reckoner;
  #clock;
  /** @type {Answer[]} */
  #given = [];
  /** The entry as it was at its first tap. What arrives later does not change it. @type {Entry | undefined} */
  #begun;
  /** It outlasts going back to the first question. @type {Sight | undefined} */
  #firstSight;
  /** It holds until the last hand or the table changes. @type {{dealer: number, sittingOut?: number[], at: string} | undefined} */
  #chosen;
  /** Whether one more entry was asked for, on a round that is played out. */
  #goingOn = false;

  /** @param {string} id @param {ChangeStore} store @param {Reckoner} reckoner @param {() => number} clock */
  constructor(id, store, reckoner, clock = Date.now) {
    this.outbox = new Outbox(id, store);
    this.#store = store;
    this.#reckoner = reckoner;
    this.#clock = clock;
  }

  /** As the server last had it. */
  get pad() {
    if (!this.outbox.pad) throw new Error("The pad has not been read.");
    return this.outbox.pad;
  }

  /** As it will be when all that waits is sent. */
  get outlook() {
    return outlookOf(this.pad, this.#waiting(), this.#store.entered);
  }

  /** Likewise. */
  get hands() {
    return this.outlook.hands;
  }

  /** Likewise, with its scores. */
  get sheet() {
    return sheetOf(this.pad, this.outlook, this.#reckoner);
  }

  /** Whether the entry is of an earlier hand: a correction, or one that was forgotten. */
  get isLookingBack() {
    return Boolean(this.#begun?.correcting ?? this.#begun?.before);
  }

  get canGoBack() {
    return this.#given.length > 0;
  }

  get isOver() {
    const { ended, hands } = this.outlook;
    const isPlayedOut = playedIn(hands) >= (this.pad.round?.hands ?? Infinity) && !this.#goingOn;
    return (ended || isPlayedOut) && !this.isLookingBack && !this.canGoBack;
  }

  /** @returns {Entry} */
  get entry() {
    if (this.#begun) return this.#begun;
    const { outlook } = this;
    const { dealer, sittingOut } =
      this.#chosen?.at === momentOf(outlook)
        ? this.#chosen
        : { dealer: dealerAfter(outlook.hands.at(-1)?.facts, outlook), sittingOut: undefined };
    const { stake } = sheetOf(this.pad, outlook, this.#reckoner);
    const worth = stake > 1 ? `, worth ×${stake}` : "";
    return {
      title: titleOf(outlook.hands, this.pad.round) + worth,
      deal: this.#deal(outlook, dealer, sittingOut),
      saw: this.#firstSight ?? this.#sight(),
      roll: outlook.roll,
    };
  }

  get question() {
    return nextQuestion(this.entry.deal, this.#known());
  }

  /** @type {(answer: Answer, doubles?: number) => string | undefined} gives the words of a hand that is complete */
  answer(answer, doubles = 0) {
    const entry = this.entry;
    this.#begun = entry;
    this.#firstSight = entry.saw;
    this.#given.push(answer);
    if (this.question) return;
    const facts = { ...this.#known(), doubles, sitting_out: entry.deal.sittingOut };
    const said = this.#given.map(({ words }) => words);
    const words = [...said, ...(doubles ? [`×${2 ** doubles}`] : [])].join(", ");
    return this.#enter(entry, facts, words);
  }

  /**
   * Completes an entry with any other result, or throws words for the person.
   * @param {Entry} entry as it was when they began to type
   * @param {{scores: number[], note: string, hands: number}} result
   */
  enterAmounts(entry, result) {
    const { facts, words } = amountsEntered(entry.deal, result);
    return this.#enter(entry, facts, words);
  }

  back() {
    this.#given.pop();
    if (!this.canGoBack && !this.isLookingBack) this.#begun = undefined;
  }

  /** Those whose turn it then is sit out. @param {number} dealer */
  chooseDealer(dealer) {
    this.#choose(dealer);
  }

  /** For this hand only. It throws words for the person. @param {number[]} sittingOut */
  chooseSittingOut(sittingOut) {
    const { dealer, seated } = this.entry.deal;
    checkSittingOut(seated, sittingOut);
    this.#choose(dealer, sittingOut);
  }

  startAfresh() {
    this.#given = [];
    this.#begun = this.#firstSight = this.#chosen = undefined;
  }

  goOn() {
    this.configure({ ended: false });
    this.#goingOn = true;
  }

  /** @param {PadHand} hand as it was shown */
  beginCorrecting(hand) {
    const { outlook } = this;
    const was = this.#waysKnown(hand);
    const { dealer, sitting_out, scores } = was.at(-1) ?? {};
    const table = { ...outlook, seated: hand.seated, rules: hand.rules };
    // Amounts can be for more people than a hand has.
    const deal = this.#deal(table, dealer ?? hand.dealer, scores ? undefined : sitting_out);
    this.#lookBack({ title: `Correcting ${called(hand)}`, deal, correcting: { hand, was } });
  }

  /** It has the table and the rules of the hand that it goes before. @param {string} id that one's */
  beginForgotten(id) {
    const { outlook } = this;
    const place = outlook.hands.findIndex((one) => one.id === id);
    const before = outlook.hands[place];
    if (!before) throw new Error("That hand is no longer on the pad.");
    const seated = before.facts.seated ?? outlook.seated;
    const table = { ...outlook, seated, rules: before.rules ?? outlook.rules };
    const deal = this.#deal(table, dealerAfter(outlook.hands[place - 1]?.facts, table));
    const title = `Forgotten hand ${playedIn(outlook.hands.slice(0, place)) + 1}`;
    this.#lookBack({ title, deal, before });
  }

  /** @param {PadHand} hand as it was shown */
  remove(hand) {
    const { id, story } = hand;
    const was = this.#waysKnown(hand);
    this.#post({
      edit: { kind: "remove", hand: { id }, was },
      words: `Remove ${called(hand)}: ${story}`,
    });
  }

  /**
   * Seats a newcomer, or someone who had left. It throws words for the person.
   * @param {string} name
   * @param {number} [after] on whose left
   * @param {Outlook} shown what the person chose from
   */
  seat(name, after, shown = this.outlook) {
    return this.#post(arrival(shown, name, after, this.#when()));
  }

  /** Likewise. @param {number} player @param {Outlook} shown */
  unseat(player, shown = this.outlook) {
    return this.#post(leaving(shown, player, this.#when()));
  }

  /**
   * @param {Partial<Settings>} wanted
   * @param {Outlook} shown what the person changed them from
   * @returns {string | undefined} the change's id, if there is one
   */
  configure(wanted, shown = this.outlook) {
    const waits = this.#waiting().flatMap(({ edit }) => (edit.kind === "settings" ? edit.to : []));
    // Until what waits is sent, or if it is taken back, the pad differs from what was shown.
    const earlier = waits.length ? [settingsOf(this.pad), ...waits] : [];
    const change = newSettings(shown, wanted, earlier, this.#when().at);
    return change && this.#post(change);
  }

  /** @param {{edit: Edit, words: string}} change */
  #post({ edit, words }) {
    this.startAfresh();
    this.#goingOn = false;
    return this.outbox.post(edit, words);
  }

  /** @type {(entry: Entry, outcome: Facts, words: string) => string} */
  #enter({ deal, saw, roll, correcting, before }, outcome, words) {
    const facts = { ...outcome, dealer: deal.dealer, seated: deal.seated };
    const hand = { id: newHandId(), rules: deal.rules, entered_at: this.#when().at };
    if (correcting) {
      const edit = { hand: identityOf(correcting.hand), facts, was: correcting.was, saw, roll };
      const said = `Correct ${called(correcting.hand)}: ${words}`;
      this.#post({ edit: { kind: "correct", ...edit }, words: said });
    } else if (before) {
      // Hands that waited are put in order by their times, so it has that of its place.
      hand.entered_at = Math.max((before.entered_at ?? 0) - 0.001, 0);
      const edit = { hand, facts, saw: { ...saw, suspects: [] }, roll, before: before.id };
      this.#post({ edit: { kind: "add", ...edit }, words: `A forgotten hand: ${words}` });
    } else {
      const last = this.hands.at(-1)?.hand;
      const own = [...this.#store.entered.values(), ...saw.waiting];
      const repeated = last && !own.includes(last.id) && isSameHand(factsOf(last), facts);
      const suspects = [...(saw.suspects ?? []), ...(repeated ? [last.id] : [])];
      this.#post({ edit: { kind: "add", hand, facts, saw: { ...saw, suspects }, roll }, words });
    }
    return words;
  }

  /** @param {Omit<Entry, "saw" | "roll">} entry */
  #lookBack(entry) {
    this.startAfresh();
    this.#begun = { ...entry, saw: this.#sight(), roll: this.outlook.roll };
  }

  /** @param {number} dealer @param {number[]} [sittingOut] */
  #choose(dealer, sittingOut) {
    const { entry, outlook, isLookingBack } = this;
    const deal = this.#deal(entry.deal, dealer, sittingOut);
    this.#given = [];
    this.#firstSight = entry.saw;
    this.#begun = isLookingBack ? { ...entry, deal } : undefined;
    // Someone may have come or gone since the entry began.
    const isSameTable = String(deal.seated) === String(outlook.seated);
    this.#chosen = isSameTable ? { dealer, sittingOut, at: momentOf(outlook) } : undefined;
  }

  /** What is taken back does not count, though the server may have it for now. */
  #waiting() {
    return this.outbox.waiting.flatMap(({ edit, words, attempt, takenBack }) => {
      if (takenBack !== "asked") return [{ edit, words }];
      const isUndone = attempt && ["remove", "leave", "arrive"].includes(attempt.undo.kind);
      return isUndone ? [{ edit: attempt.undo, words }] : [];
    });
  }

  #when() {
    return { at: this.#clock() / 1000, version: this.pad.version };
  }

  /** @param {PadHand} hand */
  #waysKnown(hand) {
    const sent = this.pad.hands.filter(({ id }) => id === hand.id).map(factsOf);
    const waiting = this.outbox.waiting.flatMap(({ edit }) =>
      "facts" in edit && edit.hand.id === hand.id ? [edit.facts] : [],
    );
    // With nothing waiting, a pad that differs from what was shown is news to ask about.
    return waiting.length ? [...sent, ...waiting, factsOf(hand)] : [factsOf(hand)];
  }

  /** @returns {Sight} */
  #sight() {
    /** @param {"add" | "remove"} kind */
    const waitingTo = (kind) =>
      this.#waiting().flatMap(({ edit }) => (edit.kind === kind ? [edit.hand.id] : []));
    const [waiting, removed] = [waitingTo("add"), waitingTo("remove")];
    const inOrder = [...this.pad.hands.map(({ id }) => id), ...waiting];
    const afterTheLast = inOrder.slice(inOrder.indexOf(this.hands.at(-1)?.id ?? "") + 1);
    const suspects = removed.filter((id) => afterTheLast.includes(id));
    return { version: this.pad.version, waiting, removed, suspects };
  }

  /** @type {(table: Pick<Deal, "players" | "seated" | "rules">, dealer: number, out?: number[] | null) => Deal} */
  #deal({ players, seated, rules }, dealer, out) {
    const terms = rowFor(this.#reckoner.terms, rules);
    const sittingOut = out ?? sittingOutFor(dealer, seated);
    return { players, seated, dealer, sittingOut, rules, terms };
  }

  /** @returns {Facts} */
  #known() {
    return Object.assign({}, ...this.#given.map(({ facts }) => facts));
  }
}

/** It is short, since each hand that waits lists all those before it. */
const newHandId = () =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("-");

/** @param {Outlook} outlook */
const momentOf = ({ hands, seated }) => `${hands.at(-1)?.id} ${seated}`;

/** @type {(hands: Expected[], round: PadView["round"]) => string} */
function titleOf(hands, round) {
  const next = playedIn(hands) + 1;
  if (!round) return `Hand ${next}`;
  return next > round.hands ? `All ${round.hands} are played` : `Hand ${next} of ${round.hands}`;
}
