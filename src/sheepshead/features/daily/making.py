"""Draws a day's deals and plays them as par, a step at a time."""

import random
from typing import NamedTuple, Self

from sheepshead.features.daily.days import StoredDay
from sheepshead.formats.records import to_record
from sheepshead.rules.actions import Action
from sheepshead.rules.hand import Hand
from sheepshead.rules.options import Rules
from sheepshead.rules.seats import Seat
from sheepshead.rules.view import View

HANDS = 5
SEAT = Seat(0)
LEAST_CHOICES = 3
"""For par, in each hand."""


class Draft(NamedTuple):
    """A day that is being made. The deal goes round once, and par picks at least one hand."""

    rules: Rules
    first_dealer: int
    to_pick: int
    """The place of the hand that is drawn again until par picks it."""
    kept: tuple[Hand, ...] = ()
    hand: Hand | None = None

    @classmethod
    def blank(cls, partner: str, rng: random.Random) -> Self:
        rules = Rules.from_json({"partner": partner})
        return cls(rules, rng.randrange(rules.seats), rng.randrange(HANDS))

    @property
    def day(self) -> StoredDay | None:
        """None until every hand has been played."""
        if len(self.kept) < HANDS:
            return None
        par = sum(hand.scores[SEAT] for hand in self.kept if hand.scores)
        return StoredDay([to_record(hand) for hand in self.kept], par)


def step(draft: Draft, rng: random.Random, par_effort: float = 1.0) -> Draft:
    """The draft after one more move of par's, with the bots' moves that lead up to it."""
    place = len(draft.kept)
    dealer = (draft.first_dealer + place) % draft.rules.seats
    hand, par_has_moved = draft.hand or Hand.deal(draft.rules, rng, dealer=dealer), False
    while not (hand.over or par_has_moved):
        par_has_moved = hand.turn == SEAT
        hand = hand.apply(choose(hand.view(hand.turn), effort=par_effort * par_has_moved))
        par_is_out = hand.progress.phase != "pick" and hand.progress.picker != SEAT
        if par_is_out and place == draft.to_pick:
            return draft._replace(hand=None)
    if not hand.over:
        return draft._replace(hand=hand)
    has_choices = len(hand.view(SEAT).decisions()) >= LEAST_CHOICES
    return draft._replace(hand=None, kept=(*draft.kept, hand) if has_choices else draft.kept)


def choose(view: View, seed: int = 0, effort: float = 0.0) -> Action:
    """With no effort, this is a day's bot: the network alone."""
    # Imported here, so that only workers load NumPy.
    from sheepshead.bots.search import expert

    return expert.choose(view, seed, effort)


def make_day(partner: str, rng: random.Random, par_effort: float = 1.0) -> StoredDay:
    """Takes every step at once."""
    draft = Draft.blank(partner, rng)
    while not (day := draft.day):
        draft = step(draft, rng, par_effort)
    return day
