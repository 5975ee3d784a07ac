"""A checker for the coach's reasons. It reads the finished words, and works out every card, number
and certain claim again from the deal. It plays the hand out to test each plan and aim. It imports
nothing from the coach or the bots, and takes only the legal moves from the rules."""

from tests.support.reasons.bidding_claims import BIDDING
from tests.support.reasons.plan_claims import PLANS, contradicts_its_aim, plans_hold, plans_in
from tests.support.reasons.play_claims import GUESSES, PLAY
from tests.support.reasons.reading import read

CLAIMS = BIDDING | PLAY

__all__ = ["CLAIMS", "GUESSES", "PLANS", "contradicts_its_aim", "is_true", "plans_hold", "plans_in"]


def is_true(truth, kind, sentence):
    """A kind's claim takes each card, suit and number of its sentence in turn, so a sentence
    cannot gain one that goes unchecked."""
    try:
        things, asides_hold = read(truth, sentence)
        return asides_hold and bool(CLAIMS[kind](truth, *things))
    except (TypeError, ValueError):
        return False
