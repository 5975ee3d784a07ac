"""Following to a trick: weigh what a card wins now against what it is worth later."""

from typing import NamedTuple

from sheepshead.bots.heuristic.odds import Odds
from sheepshead.rules.cards import ALL_POINTS, ORDER, POINTS, Card, of_suit, points_in
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.progress import Trick

_TYPICAL_BURIED_CARD = 5.5
_CERTAIN = 0.99


class _Tastes(NamedTuple):
    """Each is in card points."""

    card_to_come: float
    deciding_trick: float
    any_trump: float
    top_trump: float
    top_trump_per_guard: float
    forcing: float
    """For spending a middling trump, which costs the other side a high one to beat."""
    fail_ace: float


_PICKER = _Tastes(4.0, 10, 12, 33, 1, 16, 12)
_OTHERS = _Tastes(5.5, 2, 2, 19, 7.5, 14, 2.5)


def choose_follow(odds: Odds, trick: Trick, cards: list[Card]) -> Card:
    known = odds.known
    on_the_call = trick.suit == known.contract.suit and known.progress.called_suit_pending
    if on_the_call and not known.on_picking_side and known.contract.suit_of(trick.best) != "trump":
        cards = of_suit(cards, "trump") or cards
    if winning := [card for card in cards if _wins_the_hand(odds, trick, card)]:
        cards = winning
    tastes = _PICKER if known.seat == known.picker else _OTHERS
    pot = points_in(trick.cards) + tastes.card_to_come * len(known.to_play)
    to_decide = _points_that_decide(known)

    def worth(card: Card) -> float:
        at_stake = pot + POINTS[card]
        at_stake += tastes.deciding_trick * (at_stake >= to_decide)
        takings = (2 * odds.ours_if(card) - 1) * (at_stake + 2)
        return takings - _worth_later(odds, tastes, trick, card) + 0.01 * ORDER[card]

    return max(cards, key=worth)


def _wins_the_hand(odds: Odds, trick: Trick, card: Card) -> bool:
    ours, goal = odds.known.points_of_sides[0], odds.known.goal
    return ours < goal <= ours + points_in([*trick.cards, card]) and odds.ours_if(card) > _CERTAIN


def _points_that_decide(known: Knowledge) -> int:
    """The fewest points that would win the hand for one side or the other."""
    ours, theirs = known.points_of_sides
    unseen_bury = (
        0 if known.seat == known.picker else int(_TYPICAL_BURIED_CARD * known.rules.blind_size)
    )
    ours += unseen_bury * known.on_picking_side
    theirs += unseen_bury * (not known.on_picking_side)
    return min(known.goal - ours, ALL_POINTS + 1 - known.goal - theirs)


def _worth_later(odds: Odds, tastes: _Tastes, trick: Trick, card: Card) -> float:
    known = odds.known
    suit, higher = known.contract.suit_of(card), known.higher_out(card)
    trump_held = len(of_suit(known.held, "trump"))
    if suit == "trump":
        as_a_winner = 0.6**higher * (tastes.top_trump + tastes.top_trump_per_guard * trump_held)
        can_force = known.to_play and known.contract.beats(card, trick.best)
        forcing = tastes.forcing * 0.85**higher if can_force else 0
        return tastes.any_trump + as_a_winner - forcing
    if higher == 0 and len(odds.out[suit]) >= 3:
        return tastes.fail_ace
    # The last card of a suit stands in the way of trumping it.
    return -2.5 if trump_held and len(of_suit(known.held, suit)) == 1 else 0.0
