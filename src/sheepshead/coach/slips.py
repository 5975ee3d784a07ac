"""Plays that a good player winces at, even where the score hardly depends on them."""

from sheepshead.bots.book import advice_for
from sheepshead.bots.book.lines import FIRM
from sheepshead.bots.heuristic.odds import Odds
from sheepshead.coach.reasons.aims import milestone
from sheepshead.coach.reasons.following import THIN_TRICK
from sheepshead.coach.reasons.position import Position
from sheepshead.rules.actions import Action
from sheepshead.rules.cards import POINTS, Card
from sheepshead.rules.knowledge import Knowledge

_MANY_POINTS = 6
_POOR_CHANCE, _GOOD_CHANCE = 0.45, 0.8


def is_a_slip(known: Knowledge, played: Action, hint: Action) -> bool:
    """Whether `played` is far from the book, or wastes points or trump, beside the hint."""
    advice = advice_for(known)
    if advice.margin(played) == FIRM and advice.allows(hint):
        return True
    follows = known.progress.trick and not known.progress.leaster
    return bool(follows) and _is_wasteful(known, played, hint)


def _is_wasteful(known: Knowledge, played: Action, better: Action) -> bool:
    at, card, other = Position(known), played.card, better.card
    odds = Odds(known)
    chance, better_chance = odds.ours_if(card), odds.ours_if(other)
    gives_points_away = POINTS[card] - POINTS[other] >= _MANY_POINTS and chance < _POOR_CHANCE
    misses_a_schmear = POINTS[other] - POINTS[card] >= _MANY_POINTS and better_chance > _GOOD_CHANCE
    misses_a_mark = milestone(at, other) is not None and milestone(at, card) is None
    wastes_trump = at.is_trump(card) and not at.is_trump(other) and not at.goes_ahead(card)
    careless = gives_points_away or misses_a_schmear or misses_a_mark or wastes_trump
    return careless or _overspends(at, card, other)


def _overspends(at: Position, card: Card, other: Card) -> bool:
    """A Queen or Jack, where a lower card does as much, or on a trick with little in it."""
    is_higher = at.outranks(card, other) or not at.is_trump(other)
    if card[0] not in "QJ" or not at.is_trump(card) or not is_higher:
        return False
    does_as_much = not at.goes_ahead(card) or at.is_sure(other)
    return does_as_much or (at.pot().number <= THIN_TRICK and not at.known.higher_out(card))
