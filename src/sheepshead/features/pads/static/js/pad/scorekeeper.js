/** What the pad's page does, apart from drawing: it takes a person's taps, and posts their changes. */
/** @import { PadHand, PadView } from "#api" */
/** @import { ChangeStore } from "./change-store.js" */
/** @import { Edit, Settings, Sight } from "./changes.js" */
/** @import { Answer, Deal, Facts, Terms } from "./questions.js" */
import { newKey } from "../net/api.js";
import { differences, identityOf, settingsOf } from "./changes.js";
import { Outbox } from "./outbox.js";
import { factsOf, isSameHand, nextQuestion } from "./questions.js";

/** @typedef {{title: string, deal: Deal, saw: Sight}} Entry */

export class Scorekeeper {
  outbox;
  #store;
  #terms;
  #clock;
  /** @type {Answer[]} */
  #given = [];
  /** The entry as it was at its first tap. What arrives later does not change it. @type {Entry | undefined} */
  #begun;
  /** It outlasts going back to the first question. @type {Sight | undefined} */
  #firstSight;
  /** It holds while `after` is the last hand. @type {{dealer: number, after?: string} | undefined} */
  #chosen;
  /** @type {{hand: PadHand, was: Facts[]} | undefined} */
  #correcting;

  /** @param {string} id @param {ChangeStore} store @param {Terms[]} terms @param {() => number} clock */
  constructor(id, store, terms, clock = Date.now) {
    this.outbox = new Outbox(id, store);
    this.#store = store;
    this.#terms = terms;
    this.#clock = clock;
  }

  /** As the server last had it. */
  get pad() {
    if (!this.outbox.pad) throw new Error("The pad has not been read.");
    return this.outbox.pad;
  }

  /** As they will be when all that waits is sent. @returns {Settings} */
  get settings() {
    return Object.assign({}, ...this.#settingsInTurn());
  }

  /** Likewise. `hand` is missing from one that the server does not have yet. */
  get hands() {
    /** @type {Map<string, {id: string, facts: Facts, hand?: PadHand}>} */
    const hands = new Map();
    for (const hand of this.pad.hands)
      hands.set(hand.id, { id: hand.id, facts: factsOf(hand), hand });
    for (const edit of this.#edits()) {
      if (edit.kind === "settings") continue;
      const { id } = edit.hand;
      const earlier = hands.get(id);
      if (edit.kind === "remove") hands.delete(id);
      else if (earlier || edit.kind === "add") hands.set(id, { ...earlier, id, facts: edit.facts });
    }
    return [...hands.values()];
  }

  get isCorrecting() {
    return Boolean(this.#correcting);
  }

  get canGoBack() {
    return this.#given.length > 0;
  }

  get isOver() {
    return this.settings.ended && !this.#correcting && !this.canGoBack;
  }

  /** @returns {Entry} */
  get entry() {
    if (this.#begun) return this.#begun;
    const { pad, hands, settings } = this;
    const last = hands.at(-1);
    const inTurn = ((last?.facts.dealer ?? -1) + 1) % settings.players.length;
    const dealer = this.#chosen && this.#chosen.after === last?.id ? this.#chosen.dealer : inTurn;
    const stake = pad.stake > 1 && !this.#edits().length ? `, worth ×${pad.stake}` : "";
    const title = `Hand ${hands.length + 1}${stake}`;
    return {
      title,
      deal: this.#deal(dealer, settings.rules),
      saw: this.#firstSight ?? this.#sight(),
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
    const facts = { ...this.#known(), doubles, dealer: entry.deal.dealer };
    const said = this.#given.map(({ words }) => words);
    const words = [...said, ...(doubles ? [`×${2 ** doubles}`] : [])].join(", ");
    const correcting = this.#correcting;
    this.startAfresh();
    if (correcting) {
      const { hand, was } = correcting;
      const edit = { hand: identityOf(hand), facts, was, saw: entry.saw };
      this.outbox.post({ kind: "correct", ...edit }, `Correct hand ${hand.number}: ${words}`);
    } else this.#add(entry, facts, words);
    return words;
  }

  back() {
    this.#given.pop();
    if (!this.canGoBack && !this.#correcting) this.#begun = undefined;
  }

  /** @param {number} dealer */
  chooseDealer(dealer) {
    const { entry } = this;
    this.#given = [];
    this.#firstSight = entry.saw;
    this.#chosen = { dealer, after: this.hands.at(-1)?.id };
    this.#begun = this.#correcting && { ...entry, deal: this.#deal(dealer, entry.deal.rules) };
  }

  startAfresh() {
    this.#given = [];
    this.#begun = this.#firstSight = this.#chosen = this.#correcting = undefined;
  }

  /** @param {PadHand} hand as it was shown */
  beginCorrecting(hand) {
    const was = this.#waysKnown(hand);
    const deal = this.#deal(was.at(-1)?.dealer ?? hand.dealer, hand.rules);
    this.startAfresh();
    this.#correcting = { hand, was };
    this.#begun = { title: `Correcting hand ${hand.number}`, deal, saw: this.#sight() };
  }

  /** @param {PadHand} hand as it was shown */
  remove(hand) {
    const { id, number, story } = hand;
    const was = this.#waysKnown(hand);
    this.startAfresh();
    this.outbox.post({ kind: "remove", hand: { id }, was }, `Remove hand ${number}: ${story}`);
  }

  /**
   * @param {Partial<Settings>} wanted
   * @param {Settings} shown what the person changed them from
   * @returns {string | undefined} the change's id, if there is one
   */
  configure(wanted, shown = this.settings) {
    const to = differences(shown, wanted);
    const parts = [
      to.players && `Call the players ${to.players.join(", ")}`,
      to.rules && "Change the rules",
      to.ended !== undefined && (to.ended ? "End the night" : "Keep playing"),
    ].filter(Boolean);
    if (!parts.length) return;
    // Until what waits is sent, or if it is taken back, the pad differs from what was shown.
    const waits = this.#edits().some(({ kind }) => kind === "settings");
    const earlier = waits ? this.#settingsInTurn().map((each) => ({ ...shown, ...each })) : [];
    this.startAfresh();
    const edit = { to, was: [shown, ...earlier], at: this.#clock() / 1000 };
    return this.outbox.post({ kind: "settings", ...edit }, parts.join(". "));
  }

  /** @type {(entry: Entry, facts: Facts, words: string) => void} */
  #add({ deal, saw }, facts, words) {
    const last = this.hands.at(-1)?.hand;
    const own = [...this.#store.entered.values(), ...saw.waiting];
    const repeated = last && !own.includes(last.id) && isSameHand(factsOf(last), facts);
    const hand = { id: newKey(), rules: deal.rules, entered_at: this.#clock() / 1000 };
    const suspects = [...(saw.suspects ?? []), ...(repeated ? [last.id] : [])];
    this.outbox.post({ kind: "add", hand, facts, saw: { ...saw, suspects } }, words);
  }

  /** A hand that is taken back does not count, though the server may have it for now. @returns {Edit[]} */
  #edits() {
    return this.outbox.waiting.flatMap(({ edit, attempt, takenBack }) => {
      if (takenBack !== "asked") return [edit];
      return attempt?.undo.kind === "remove" ? [attempt.undo] : [];
    });
  }

  /** The pad's, and then each change to them that waits. @returns {Partial<Settings>[]} */
  #settingsInTurn() {
    const changes = this.#edits().flatMap((edit) => {
      if (edit.kind === "settings") return [edit.to];
      return edit.kind === "add" ? [{ ended: false }] : [];
    });
    return [settingsOf(this.pad), ...changes];
  }

  /** @param {PadHand} hand */
  #waysKnown(hand) {
    const corrections = this.outbox.waiting.flatMap(({ edit }) =>
      edit.kind === "correct" && edit.hand.id === hand.id ? [edit.facts] : [],
    );
    return [factsOf(hand), ...corrections];
  }

  /** @returns {Sight} */
  #sight() {
    /** @param {"add" | "remove"} kind */
    const waitingTo = (kind) =>
      this.#edits().flatMap((edit) => (edit.kind === kind ? [edit.hand.id] : []));
    const [waiting, removed] = [waitingTo("add"), waitingTo("remove")];
    const inOrder = [...this.pad.hands.map(({ id }) => id), ...waiting];
    const afterTheLast = inOrder.slice(inOrder.indexOf(this.hands.at(-1)?.id ?? "") + 1);
    const suspects = removed.filter((id) => afterTheLast.includes(id));
    return { version: this.pad.version, waiting, removed, suspects };
  }

  /** @type {(dealer: number, rules: PadView["rules"]) => Deal} */
  #deal(dealer, rules) {
    /** @type {Record<string, unknown>} */
    const chosen = rules;
    const terms = this.#terms.find(({ when }) =>
      Object.entries(when).every(([name, isOn]) => Boolean(chosen[name]) === isOn),
    );
    if (!terms) throw new Error("The page has no questions for these rules.");
    const sittingOut = this.pad.sitting_out_by_dealer[dealer] ?? [];
    return { players: this.settings.players, dealer, sittingOut, rules, terms };
  }

  /** @returns {Facts} */
  #known() {
    return Object.assign({}, ...this.#given.map(({ facts }) => facts));
  }
}
