"""Which card to part with, once it is settled what to do with the trick."""

from collections.abc import Sequence

from sheepshead.bots.book.situation import Situation, counters, honours, small
from sheepshead.rules.cards import POINTS, SUIT, Card

_NEAR_THE_TOP = 1
"""A trump with no more higher ones out than this should take a trick of its own."""
_FRESH_SUIT = 3
"""With this many of its suit out, a fail Ace may well go round."""
_FEW_CARDS = 3
"""With no more than this in each hand, somebody is out of any suit."""


def least_that_wins(at: Situation, sure: list[Card]) -> list[Card]:
    """An Ace or Ten that needs bringing home, else a small card, else the lowest honour."""
    at_risk = [card for card in counters(sure) if not _can_win_later(at, card)]
    return at_risk or counters(sure) + small(sure) or _lowest(at, sure)


def schmear(at: Situation, cards: Sequence[Card]) -> list[Card]:
    """A doomed Ace or Ten goes before one that could still win, and points before a blank."""
    fail = [card for card in cards if not at.is_trump(card)]
    by_choice = [card for card in counters(cards) if fail and card not in fail]
    doomed = [c for c in counters(cards) if c not in by_choice and not _can_win_later(at, c)]
    if doomed:
        return doomed + by_choice
    spare = small(fail or cards)
    kings = [card for card in spare if POINTS[card]]
    short = [card for card in spare if kings and _empties_a_suit(at, card)]
    return counters(cards) + (kings + short or spare) or _lowest(at, cards)


def throw_off(at: Situation, cards: Sequence[Card]) -> list[Card]:
    """The cards that give up the least, in points and in power."""
    fail = [card for card in cards if not at.is_trump(card)]
    if spare := small(fail):
        return _fewest_in_each_suit(spare)
    trump = [card for card in cards if card not in fail]
    if blanks := [card for card in trump if not POINTS[card]]:
        return blanks + _fewest_points(at, fail)
    lowest = _lowest(at, honours(trump))
    is_dear = all(at.higher(card) <= _NEAR_THE_TOP * (card[0] == "Q") for card in lowest)
    if kings := small(trump):
        equals = [card for card in lowest if at.higher(card) == at.higher(kings[0])]
        return (equals or kings + lowest * (not is_dear)) + _fewest_points(at, fail)
    return _fewest_points(at, lowest + fail + counters(trump) * is_dear)


def _fewest_in_each_suit(cards: list[Card]) -> list[Card]:
    blank_suits = {SUIT[card] for card in cards if not POINTS[card]}
    return [card for card in cards if not POINTS[card] or SUIT[card] not in blank_suits]


def _lowest(at: Situation, trump: Sequence[Card]) -> list[Card]:
    """The weakest, and any with no live card between."""
    most = max(map(at.higher, trump), default=0)
    return [card for card in trump if at.higher(card) == most]


def _fewest_points(at: Situation, cards: list[Card]) -> list[Card]:
    """Of cards that are equally strong, only the cheapest."""
    power = {card: (SUIT[card], at.higher(card), POINTS[card] >= 10) for card in cards}
    return [
        card
        for card in cards
        if not any(power[c] == power[card] and POINTS[c] < POINTS[card] for c in cards)
    ]


def _can_win_later(at: Situation, card: Card) -> bool:
    suit = at.contract.suit_of(card)
    if suit == "trump":
        return at.higher(card) <= _NEAR_THE_TOP
    is_fresh = suit != at.led and at.out_in(suit) >= _FRESH_SUIT and len(at.held) > _FEW_CARDS
    return not at.higher(card) and (is_fresh or not at.out_in("trump"))


def _empties_a_suit(at: Situation, card: Card) -> bool:
    return at.held_in(at.contract.suit_of(card)) == 1 and at.held_in("trump") > 0
