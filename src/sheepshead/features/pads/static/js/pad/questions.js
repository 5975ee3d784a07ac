/** What the pad asks about a hand, and the answers that can be true. */
/** @import { NewHand, PadHand, PadView } from "#api" */
import { hasPartners } from "../lib/table-size.js";
import { shortName } from "../table/wording.js";

/**
 * @typedef {Partial<NewHand>} Facts
 * @typedef {{label: string, note?: string, facts: Facts, words: string, other?: boolean}} Answer
 * @typedef {{text: string, answers: Answer[], withDoubles?: boolean}} Question
 * @typedef {{when: Record<string, boolean>} & Pick<PadView, "bands" | "most_doubles">} Terms
 *
 * @typedef {object} Deal
 * @property {string[]} players
 * @property {number} dealer
 * @property {number[]} sittingOut
 * @property {PadView["rules"]} rules
 * @property {Terms} terms under those rules
 */

/** @type {(deal: Deal, known: Facts) => Question | null} null once all is known */
export function nextQuestion({ players, sittingOut, rules, terms }, known) {
  const name = (/** @type {number} */ chair) => shortName(players[chair] ?? "");
  const playing = [...players.keys()].filter((chair) => !sittingOut.includes(chair));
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
    const out = sittingOut.map(name);
    const pickers = people("picker", (who) => `${who} picked`);
    return {
      text: out.length ? `Who picked? (${out.join(" and ")} sat out)` : "Who picked?",
      answers: allPass === "dealer-picks" ? pickers : [...pickers, nobody],
    };
  }
  if (picker === null) {
    if (known.passed || "leaster" in known || "schwanzer" in known) return null;
    if (allPass === "schwanzer") {
      return {
        text: "Who pays for the schwanzer?",
        answers: people("schwanzer", (who) => `${who} paid`),
      };
    }
    const tie = { label: "A tie", facts: { leaster: null }, words: "a tie", other: true };
    const winners = people("leaster", (who) => `${who} won the leaster`);
    return { text: "Who won the leaster?", answers: [...winners, tie] };
  }
  if (hasPartners(rules) && !("partner" in known)) {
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
  const { kind, dealer, picker, partner, points, band, tricks, doubles, leaster, schwanzer } = hand;
  if (kind === "thrown-in") return { dealer, passed: true };
  if (kind === "leaster") return { dealer, leaster };
  if (kind === "schwanzer") return { dealer, schwanzer };
  return { dealer, picker, partner, points, band, tricks, doubles };
}

/** Whether they came out alike, whoever dealt. @type {(one: Facts, other: Facts) => boolean} */
export function isSameHand(one, other) {
  /** @param {Facts} facts */
  const outcome = ({
    picker,
    partner,
    points,
    band,
    tricks,
    doubles,
    leaster,
    schwanzer,
    passed,
  }) => [picker, partner, points, band, tricks, doubles || 0, leaster, schwanzer, !passed].join();
  return outcome(one) === outcome(other);
}
