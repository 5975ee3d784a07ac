"""Puts the coach's reasons before the checker, for the test and the benchmark alike."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import islice
from unittest.mock import patch

from sheepshead import Hand
from sheepshead.bots.heuristic import club
from sheepshead.coach.reasons import endings, reason_for
from sheepshead.coach.reasons.wording import in_words, sentences
from sheepshead.rules.knowledge import Knowledge
from tests.support.reasons import GUESSES, contradicts_its_aim, is_true, plans_hold, plans_in
from tests.support.reasons.truth import Truth
from tests.support.redeal import redeals
from tests.support.set_deals import random_action, random_rules


@dataclass
class Audit:
    reasons: int = 0
    plans: int = 0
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
        self._check_plans(hand, action, reason)
        return reason

    def _check_plans(self, hand, action, reason):
        truth = Truth(hand, action, reason.rival)
        for remark in reason.remarks:
            self.plans += bool(plans_in(in_words(remark)))
            if not plans_hold(truth, in_words(remark)):
                self.faults.append((f"plan: {remark.kind}", reason.text, hand))
        if contradicts_its_aim(reason.text):
            self.faults.append(("aim", reason.text, hand))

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
                with rng.choice((believing_every_plan, believing_no_plan))():
                    is_likely = wanted & _kinds(known, action, rival)
                if is_likely and wanted & _kinds(known, action, rival):
                    self.check(hand, action, rival, rng)


def _kinds(known, action, rival):
    return {each.kind for each in reason_for(known, action, rival).remarks}


def believing_every_plan():
    """The coach then plays nothing out, which is far quicker."""
    return patch.object(endings, "NOT_A_FLUKE", 0)


def believing_no_plan():
    return patch.object(endings, "ENDINGS", 0)


def positions(rng, choose=club.choose, wildness=0.0):
    """Without end, each position of hands under random rules. `wildness` is the share of actions
    that are random."""
    while True:
        hand = Hand.deal(random_rules(rng), rng)
        while not hand.over:
            yield hand
            wild = rng.random() < wildness
            hand = hand.apply(random_action(hand, rng) if wild else choose(hand.view(hand.turn)))
