"""What each remark looks forward to. The coach makes one only if it has seen that come about."""

from collections.abc import Callable
from typing import TypeAlias

from sheepshead.coach.reasons.endings import Ending, can_lead_to
from sheepshead.coach.reasons.remarks import Case
from sheepshead.rules.cards import CARDS_OF, SUIT, Card, points_in
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.seats import Seat

Outcome: TypeAlias = Callable[[Ending, Card, Card], object]
"""Is given an ending, the card advised and the other card. True if it is the ending foretold."""


def could_come_off(known: Knowledge, case: Case, card: Card, other: Card) -> bool:
    """Whether each thing that the case foretells, after either card, is seen in some endings."""

    def is_seen(after: Card, outcome: Outcome | None) -> bool:
        return not outcome or can_lead_to(known, after, lambda end: outcome(end, card, other))

    return all(
        is_seen(card, _PLANS.get(each.kind)) and is_seen(other, _FEARS.get(each.kind))
        for each in case
    )


def _wins_later(end: Ending, _: Card, kept: Card) -> bool:
    return end.trick_of(kept).best == kept


def _wins_more_later(end: Ending, card: Card, kept: Card) -> bool:
    so_far = end.now.cards[: end.now.cards.index(card) + 1]
    return _wins_later(end, card, kept) and points_in(end.trick_of(kept).cards) > points_in(so_far)


def _is_led(end: Ending, card: Card) -> bool:
    return end.trick_of(card).cards[0] == card


def _leads_its_suit_first(end: Ending, _: Card, kept: Card) -> bool:
    return next((t.cards[0] for t in end.tricks if t.suit == SUIT[kept]), None) == kept


def _schmears_later(end: Ending, _: Card, kept: Card) -> bool:
    return not _is_led(end, kept) and end.trick_of(kept).winner in end.side - {end.seat}


def _trumps_its_suit(end: Ending, card: Card, _: Card) -> bool:
    suit = end.hand.progress.contract.suit_of(card)
    return any(trick.suit == suit and end.seat in end.on_trump(trick) for trick in end.later)


def _guards_the_ten(end: Ending, _: Card, guard: Card) -> bool:
    trick, (ace, ten) = end.trick_of(guard), CARDS_OF[SUIT[guard]][:2]
    ten_is_held = end.tricks.index(trick) < end.tricks.index(end.trick_of(ten))
    return trick.suit == SUIT[guard] and ace in trick.cards and ten_is_held


def _ducks_later(end: Ending, _: Card, kept: Card) -> bool:
    contract, trick = end.hand.progress.contract, end.trick_of(kept)
    best, *before = trick.cards[: trick.cards.index(kept)] or [kept]
    for card in before:
        best = card if contract.beats(card, best) else best
    return best != kept and not contract.beats(kept, best)


def _we_take_it(end: Ending, *_: Card) -> bool:
    return end.now.winner in end.side


def _they_take_it(end: Ending, *_: Card) -> bool:
    return not _we_take_it(end)


def _behind(end: Ending, seat: Seat | None) -> list[tuple[Seat, Card]]:
    place = [player for player, _ in end.now.plays].index(seat or Seat(0))
    return list(end.now.plays[place + 1 :])


def _teammate_beats_it(end: Ending, *_: Card) -> bool:
    return end.now.winner in end.side and end.now.winner in dict(_behind(end, end.seat))


def _picker_follows(end: Ending, card: Card, _: Card) -> bool:
    progress = end.hand.progress
    suit = progress.contract.suit_of(card)
    return any(
        seat == progress.picker and progress.contract.suit_of(played) == suit
        for seat, played in end.now.plays
    )


def _for_each(outcome: Outcome, *kinds: str) -> dict[str, Outcome]:
    return dict.fromkeys(kinds, outcome)


_PLANS: dict[str, Outcome] = {
    **_for_each(
        _wins_later,
        *("keep trump", "keep top trump", "keep top fail", "keep higher", "keep the likelier"),
        *("short of trump", "cheapest winner", "enough", "hold back"),
    ),
    "thin trick": _wins_more_later,
    "keep the called suit": _leads_its_suit_first,
    "keep a schmear": _schmears_later,
    **_for_each(_trumps_its_suit, "empty a suit", "shorten"),
    "guard the ten": _guards_the_ten,
    **_for_each(
        _ducks_later, "keep a loser", "spend it now", "win with the higher", "keep the lower"
    ),
    "keep a low lead": lambda end, card, kept: (
        _is_led(end, kept) and not _wins_later(end, card, kept)
    ),
    "keep a winner": lambda end, card, kept: _they_take_it(end) and _wins_later(end, card, kept),
    **_for_each(lambda end, *_: end.on_trump(end.now) - end.side, "draw trump", "partner's trump"),
    **_for_each(
        lambda end, *_: end.on_trump(end.now) - {end.seat}, "draw with the top", "low trump"
    ),
    "defender's trump": lambda end, card, kept: (
        end.hand.progress.picker in end.on_trump(end.now) and _wins_later(end, card, kept)
    ),
    **_for_each(lambda end, *_: end.on_trump(end.now) & end.side, "called suit", "rich call"),
    "long suit through": lambda end, *_: (
        end.on_trump(end.now) & dict(_behind(end, end.hand.progress.picker)).keys()
    ),
    "short suit to": _picker_follows,
    "counter to the picker": lambda end, *_: end.now.winner == end.hand.progress.picker,
    "lead to a teammate": lambda end, *_: end.now.best == end.now.cards[-1],
    "teammate behind": _teammate_beats_it,
    **_for_each(_we_take_it, "hopeful schmear", "bet on your side"),
    **_for_each(
        lambda end, card, _: end.now.best == card,
        *("go ahead", "go for the lead", "if it holds", "trump the call"),
        *("go for a trick", "try for a trick"),
    ),
    **_for_each(_they_take_it, "lose the lead", "lesser loss"),
}
"""By kind of remark, what it says may follow the card advised."""

_FEARS: dict[str, Outcome] = {
    "too soon": lambda end, *_: end.on_trump(end.now) - end.side,
    "too rich to risk": _they_take_it,
    "shed high": lambda end, card, other: _wins_later(end, other, card),
}
"""What it says may follow the other card."""
