"""Ways in which a hand could end, for all that the seat to act can tell."""

import random
from itertools import islice

from tests.support.reasons.truth import Truth, worth
from tests.support.redeal import redeals

PLAYED_ON_EACH_DEAL = 4
THOROUGH, BRIEF = 12_000, 100
"""How many endings to look through. Only a false plan costs all of them."""


class Ending:
    """A hand that was played out from the moment `t`, with every card face up."""

    def __init__(self, t, finished):
        self.me, self.picker, self._end = t.seat, t.picker, Truth(finished, t.action, t.rival)
        self._end.seat = t.seat
        self.suit, self.ours, self.beats = self._end.suit, self._end.ours, self._end.beats
        self.tricks, self._done = self._end.tricks, len(t.tricks)
        self.now = self.tricks[self._done]
        self.later = self.tricks[self._done + (t.hand.progress.phase == "play") :]

    def taker(self, trick):
        return self._end.winning(trick)[0]

    def led(self, trick):
        return self.suit(trick[0][1])

    def card_of(self, seat, trick):
        return dict(trick)[seat]

    def trick_with(self, card):
        return next((trick for trick in self.tricks if card in dict(trick).values()), [])

    def trumpers(self, trick):
        return [seat for seat, card in trick if self.suit(card) == "trump" != self.led(trick)]

    def our_points(self, by_now=False):
        """At the end of the hand, or of the trick that is on the table."""
        to_come = [t for t in self.later if by_now and self.ours(self.taker(t))]
        return worth(*self._end.taken()) - worth(*(card for t in to_come for _, card in t))


def _look_alikes(t, rng):
    """A walk without end from the real deal, by moving cards that the seat has not seen."""
    deal = t.hand
    while True:
        yield deal
        deal = next(redeals(deal, t.seat, rng, tries=6), deal)


def _endings(t, action):
    rng = random.Random(0)
    for deal in _look_alikes(t, rng):
        for _ in range(PLAYED_ON_EACH_DEAL):
            hand = deal.apply(action)
            while not hand.over:
                hand = hand.apply(rng.choice(hand.legal))
            yield Ending(t, hand)


def can_happen(t, action, test, patience=None):
    """Whether legal play after that action is found to lead to such an ending."""
    return any(map(test, islice(_endings(t, action), patience or THOROUGH)))
