"""Why one bury and not another."""

from collections.abc import Iterator
from typing import NamedTuple

from sheepshead.coach.reasons.position import points_of
from sheepshead.coach.reasons.remarks import Case, Remark, SuitCount, remark
from sheepshead.rules.actions import Action
from sheepshead.rules.calls import legal_calls
from sheepshead.rules.cards import (
    FAIL_ACES,
    FAIL_SUITS,
    ORDER,
    SUIT,
    Card,
    Suit,
    of_suit,
    points_in,
)
from sheepshead.rules.knowledge import Knowledge


class _Bury(NamedTuple):
    cards: tuple[Card, ...]
    kept: list[Card]
    voids: list[Suit]
    """The fail suits that the picker could then trump."""
    can_call: bool

    @classmethod
    def of(cls, known: Knowledge, action: Action) -> "_Bury":
        kept = [card for card in known.held if card not in action.cards]
        voids = [suit for suit in FAIL_SUITS if not of_suit(kept, suit) and of_suit(kept, "trump")]
        can_call = known.rules.partner_in_play == "called-ace" and bool(
            legal_calls(known.rules, kept, action.cards)
        )
        return cls(action.cards, kept, voids, can_call)


def cases_for_burying(known: Knowledge, action: Action, other: Action) -> Iterator[Case]:
    """The cases for the first choice over the other, most telling first."""
    ours, theirs = _Bury.of(known, action), _Bury.of(known, other)
    emptied = [suit for suit in ours.voids if of_suit(ours.cards, suit)]
    banked = points_of(*ours.cards)
    if emptied:
        setting = remark("bury and empty", points=banked, suits=emptied)
    else:
        setting = remark(
            "bury", points=banked, trump=SuitCount(len(of_suit(ours.kept, "trump")), "trump")
        )
    return ((setting, each) for each in _merits(ours, theirs))


def _merits(ours: _Bury, theirs: _Bury) -> Iterator[Remark]:
    cards = [card for card in ours.cards if card not in theirs.cards]
    others = [card for card in theirs.cards if card not in ours.cards]
    more_points = points_in(cards) - points_in(others)
    trump, others_trump = of_suit(cards, "trump"), of_suit(others, "trump")
    if ours.can_call and not theirs.can_call:
        yield remark("keep a call", others=others, cards=cards)
    if len(others_trump) > len(trump):
        yield remark("bury no trump", others=others, cards=cards)
    if more_points >= 4:
        yield remark("bank more", others=others, cards=cards, less=points_of(*theirs.cards))
    if len(ours.voids) > len(theirs.voids):
        suits = [suit for suit in ours.voids if suit not in theirs.voids]
        yield remark("bury to empty", others=others, cards=cards, suits=suits)
    if aces := [card for card in others if card in FAIL_ACES]:
        yield remark("keep an ace", others=others, cards=cards, ace=aces[0])
    if more_points > 0:
        yield remark("bank more", others=others, cards=cards, less=points_of(*theirs.cards))
    if len(cards) == 1 and SUIT[cards[0]] == SUIT[others[0]] and ORDER[others[0]] < ORDER[cards[0]]:
        yield remark("bury the lower", others=others, cards=cards)
