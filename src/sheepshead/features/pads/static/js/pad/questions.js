/** What the pad asks about a hand, and the answers that can be true. */
/** @import { NewHand, PadHand, PadView } from "#api" */
import { FIVE } from "../lib/table-size.js";
import { listed, shortName } from "../table/wording.js";
import { areSamePeople, withCards } from "./seating.js";

/**
 * @typedef {Partial<NewHand>} Facts
 * @typedef {{label: string, note?: string, facts: Facts, words: string, other?: boolean}} Answer
 * @typedef {{text: string, note?: string, answers: Answer[], withDoubles?: boolean}} Question
 * @typedef {{when: Record<string, boolean>} & Pick<PadView, "bands" | "most_doubles">} Terms
 *
 * @typedef {object} Deal
 * @property {string[]} players
 * @property {number[]} seated
 * @property {number} dealer
 * @property {number[]} sittingOut
 * @property {PadView["rules"]} rules
 * @property {Terms} terms under those rules
 */

/** @type {(deal: Deal, known: Facts) => Question | null} null once all is known */
export function nextQuestion({ players, seated, sittingOut, rules, terms }, known) {
  const name = (/** @type {number} */ chair) => shortName(players[chair] ?? "");
  const playing = seated.filter((chair) => !sittingOut.includes(chair));
  /** @type {(field: string, words: (name: string) => string) => Answer[]} */
  const people = (field, words) =>
    playing.map((chair) => ({
      label: name(chair),
      facts: { [field]: chair },
      words: words(name(chair)),
    }));
  const { picker } = known;
  const { all_pass: allPass = "leaster" } = rules;

  if (picker === undefined) {
    const facts = { picker: null, passed: allPass === "doubler" };
    const nobody = { label: "Nobody picked", facts, words: "Nobody picked", other: true };
    const pickers = people("picker", (who) => `${who} picked`);
    return {
      text: "Who picked?",
      note: sittingOut.length ? `(${listed(sittingOut.map(name))} sat out)` : undefined,
      answers: allPass === "dealer-picks" ? pickers : [...pickers, nobody],
    };
  }
  if (picker === null) {
    if (known.passed || "leaster" in known || "schwanzer" in known) return null;
    if (allPass === "schwanzer") {
      return {
        text: "Who pays for the schwanzer?",
        answers: people("schwanzer", (who) => `${who} paid`),
        withDoubles: true,
      };
    }
    const tie = { label: "A tie", facts: { leaster: null }, words: "a tie", other: true };
    const winners = people("leaster", (who) => `${who} won the leaster`);
    return { text: "Who won the leaster?", answers: [...winners, tie], withDoubles: true };
  }
  if (playing.length === FIVE && !("partner" in known)) {
    const alone = { label: "Went alone", facts: { partner: null }, words: "alone", other: true };
    const partners = people("partner", (who) => `with ${who}`);
    return {
      text: `Who was ${name(picker)}’s partner?`,
      // Each name stays where it was.
      answers: partners.map((answer) => (answer.facts.partner === picker ? alone : answer)),
    };
  }
  if (known.band || known.tricks) return null;
  const side = [picker, known.partner].filter((chair) => typeof chair === "number").map(name);
  const how = known.partner === null ? " alone" : "";
  return {
    text: `How did ${side.join(" and ")} do${how}?`,
    answers: outcomes(terms),
    withDoubles: true,
  };
}

/** @type {(terms: Terms) => Answer[]} */
function outcomes({ bands }) {
  /** @type {(label: string, note: string, facts: Facts) => Answer} */
  const answer = (label, note, facts) => ({ label, note, facts, words: label.toLowerCase() });
  /** @type {(label: string, band: NonNullable<NewHand["band"]>) => Answer} */
  const within = (label, band) => answer(label, `${bands[band]?.join(" to ")} points`, { band });
  return [
    within("Won", "won"),
    within("Lost", "lost"),
    within("Won, schneider", "won-schneider"),
    within("Lost, schneider", "lost-schneider"),
    answer("Won every trick", "A no-tricker", { tricks: "all" }),
    answer("Took no trick", "A no-tricker", { tricks: "none" }),
  ];
}

/** What would be entered for a hand that is on the pad. @type {(hand: PadHand) => Facts} */
export function factsOf(hand) {
  const { kind, dealer, seated, sitting_out, doubles, leaster, schwanzer } = hand;
  const table = { dealer, seated, sitting_out };
  if (kind === "thrown-in") return { ...table, passed: true };
  if (kind === "leaster") return { ...table, leaster, doubles };
  if (kind === "schwanzer") return { ...table, schwanzer, doubles };
  const { picker, partner, points, band, tricks, scores, note, hands } = hand;
  if (kind === "picked") return { ...table, picker, partner, points, band, tricks, doubles };
  return { ...table, sitting_out: hands === 1 ? sitting_out : [], scores, note, hands };
}

/** Whether they came out alike, whoever dealt. @type {(one: Facts, other: Facts) => boolean} */
export function isSameHand(one, other) {
  /** @param {Facts} facts */
  const outcome = (facts) => {
    const { picker, partner, points, band, tricks, doubles, leaster, schwanzer, passed } = facts;
    // Each later arrival adds a 0.
    const amounts = facts.scores?.slice(0, facts.scores.findLastIndex(Boolean) + 1);
    const deed = [picker, partner, points, band, tricks, doubles || 0, leaster, schwanzer, !passed];
    return [...deed, facts.hands, amounts].join();
  };
  return outcome(one) === outcome(other);
}

/** Whether they also have the same note, or the same people. @type {(one: Facts, other: Facts) => boolean} */
export function isSameEntry(one, other) {
  if (!isSameHand(one, other)) return false;
  if (one.scores) return one.note === other.note;
  return !one.seated || !other.seated || areSamePeople(withCards(one), withCards(other));
}
