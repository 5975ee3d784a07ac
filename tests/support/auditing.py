"""Puts the coach's reasons before the checker, for the test and the benchmark alike."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

from sheepshead import Hand
from sheepshead.bots.heuristic import club
from sheepshead.coach.reasons import reason_for
from sheepshead.coach.reasons.wording import in_words, sentences
from sheepshead.rules.knowledge import Knowledge
from tests.support.reasons import GUESSES, is_true
from tests.support.reasons.truth import Truth
from tests.support.redeal import redeals
from tests.support.set_deals import random_action, random_rules


@dataclass
class Audit:
    reasons: int = 0
    kinds: Counter = field(default_factory=Counter)
    guessed_right: Counter = field(default_factory=Counter)
    faults: list = field(default_factory=list)

    def check(self, hand, action, rival, rng):
        """The words must be the same, and true, in other deals that look alike from that seat."""
        reason = reason_for(Knowledge(hand.view(hand.turn)), action, rival)
        self.reasons += 1
        self.kinds.update(remark.kind for remark in reason.remarks)
        for deal in (hand, *islice(redeals(hand, hand.turn, rng, tries=4), 2)):
            again = reason_for(Knowledge(deal.view(deal.turn)), action, rival)
            truth = Truth(deal, action, reason.rival)
            if again.text != reason.text:
                self.faults.append(("redeal", reason.text, deal))
            for remark in reason.remarks:
                if not is_true(truth, remark.kind, in_words(remark)):
                    self.faults.append((remark.kind, reason.text, deal))
                if deal is hand and remark.kind in GUESSES:
                    self.guessed_right[remark.kind] += GUESSES[remark.kind](truth)
        return reason

    def check_any(self, hand, rng):
        """Any legal action against any other, as a learner's own card may be anything."""
        self.check(hand, rng.choice(hand.legal), rng.choice(hand.legal), rng)

    def check_every_kind(self, times, rng, most_positions):
        """Some kinds are rare, so this looks at many reasons and checks just those it needs."""
        for hand in islice(positions(rng, wildness=0.33), most_positions):
            wanted = {kind for kind in sentences() if self.kinds[kind] < times}
            if not wanted:
                return
            known = Knowledge(hand.view(hand.turn))
            for _ in hand.legal[:6]:
                action, rival = rng.choice(hand.legal), rng.choice(hand.legal)
                if wanted & {each.kind for each in reason_for(known, action, rival).remarks}:
                    self.check(hand, action, rival, rng)


def positions(rng, choose=club.choose, wildness=0.0):
    """Without end, each position of hands under random rules. `wildness` is the share of actions
    that are random."""
    while True:
        hand = Hand.deal(random_rules(rng), rng)
        while not hand.over:
            yield hand
            wild = rng.random() < wildness
            hand = hand.apply(random_action(hand, rng) if wild else choose(hand.view(hand.turn)))
