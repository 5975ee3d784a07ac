"""Ways in which the hand could end, for all that one seat knows. They show what is possible, not
what is likely: every card after the first is played at random."""

import random
from collections.abc import Callable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from sheepshead.bots.search import expert, sampling
from sheepshead.rules.actions import PLAY, Action
from sheepshead.rules.cards import DECK, HIDDEN, Card, points_in
from sheepshead.rules.errors import IllegalAction
from sheepshead.rules.hand import Hand
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.progress import Trick
from sheepshead.rules.seats import Seat, all_seats
from sheepshead.rules.view import View

ENDINGS = 120
NOT_A_FLUKE = 2
"""How many of them must end in a way for it to count."""
_ON_EACH_DEAL = 2
_DEALS = ENDINGS // _ON_EACH_DEAL


class Ending(NamedTuple):
    hand: Hand
    seat: Seat
    side: frozenset[Seat]
    """The seat and its teammates, in this deal."""
    played: int
    """The tricks that were over before the seat's choice."""

    @property
    def tricks(self) -> tuple[Trick, ...]:
        return self.hand.progress.tricks

    @property
    def now(self) -> Trick:
        return self.tricks[self.played]

    @property
    def later(self) -> tuple[Trick, ...]:
        return self.tricks[self.played + 1 :]

    def trick_of(self, card: Card) -> Trick:
        """For a card that the seat held."""
        return next(trick for trick in self.tricks if card in trick.cards)

    def on_trump(self, trick: Trick) -> set[Seat]:
        """The seats that played trump to it."""
        suit_of = self.hand.progress.contract.suit_of
        return {seat for seat, card in trick.plays if suit_of(card) == "trump"}

    def points_after(self, tricks: int) -> int:
        """What the side has once that many tricks are over."""
        progress = self.hand.progress
        taken = (points_in(t.cards) for t in self.tricks[:tricks] if t.winner in self.side)
        return sum(taken) + points_in(progress.buried) * (progress.picker in self.side)


def can_lead_to(known: Knowledge, card: Card, test: Callable[[Ending], object]) -> bool:
    """Whether playing the card is seen to end that way. A remote chance counts as none."""
    endings = (_ending(known.view, card, number) for number in range(ENDINGS))
    found = filter(test, filter(None, endings))
    return len(list(islice(found, NOT_A_FLUKE))) == NOT_A_FLUKE


@lru_cache(maxsize=4 * ENDINGS)
def _ending(view: View, card: Card, number: int) -> Ending | None:
    deal = _deal(view, number // _ON_EACH_DEAL)
    if deal is None:
        return None
    hand, rng = deal.apply(PLAY[card]), random.Random(number)
    while not hand.over:
        hand = hand.apply(rng.choice(hand.legal))
    return Ending(hand, view.seat, _side(hand, view.seat), len(deal.progress.tricks))


def _side(hand: Hand, seat: Seat) -> frozenset[Seat]:
    picker, called = hand.progress.picker, hand.progress.contract.called
    if picker is None:
        return frozenset([seat])
    seats = frozenset(all_seats(hand.rules.seats))
    picking = frozenset([picker, *(each for each in seats if called in hand.dealt[each])])
    return picking if seat in picking else seats - picking


@lru_cache(maxsize=4)
def _draws(view: View) -> sampling.Draws | None:
    return sampling.draw(Knowledge(view), _DEALS, expert.rng_for(view, seed=0))


@lru_cache(maxsize=2 * _DEALS)
def _deal(view: View, number: int) -> Hand | None:
    """Played up to this seat's turn. None if the cards drawn do not fit what has been done."""
    draws = _draws(view)
    if draws is None:
        return None
    hands = [_cards_in(mask) for mask in draws.hands[number]]
    blind, under = _cards_in(draws.blind[number]), _cards_in(draws.under[number])
    hand = Hand.from_cards(view.rules, view.dealer, hands, blind)
    try:
        for _, action in view.history:
            hand = hand.apply(_face_up(action, blind if action.verb == "bury" else under))
    except IllegalAction:
        return None
    return hand


def _face_up(action: Action, hidden: list[Card]) -> Action:
    if HIDDEN not in action.cards:
        return action
    return Action(action.verb, [*(card for card in action.cards if card != HIDDEN), *hidden])


def _cards_in(mask: int) -> list[Card]:
    bits = int(mask)
    return [card for place, card in enumerate(DECK) if bits >> place & 1]
