"""Following to a trick: weigh what a card wins now against what it is worth later."""

from typing import NamedTuple

from sheepshead.bots.heuristic.adding import added_up
from sheepshead.bots.heuristic.odds import Odds
from sheepshead.rules.cards import ALL_POINTS, ORDER, POINTS, Card, of_suit, points_in
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.progress import Trick

_TYPICAL_BURIED_CARD = 5.5
_SAFE_ENOUGH = 0.6
"""The chance of the trick that `club` wants, before it stakes an Ace or Ten."""


class _Weights(NamedTuple):
    """What `club` reckons each thing is worth, in card points. Each role has its own set."""

    card_to_come: float
    """What each seat still to play is expected to add to the trick."""
    deciding_trick: float
    """For a trick with enough in it to win the hand for one side."""
    any_trump: float
    """For keeping one."""
    top_trump: float
    """For keeping the highest that is left. Lower ones get a share of it."""
    top_trump_per_guard: float
    """Added to `top_trump` for each trump held."""
    forcing: float
    """For spending a middling trump, which costs the other side a high one to beat."""
    fail_ace: float
    """For keeping the highest card of a fail suit that others can still follow."""
    teammate_to_come: float = 0
    """Beyond `card_to_come`, as a teammate will schmear."""
    any_trick: float = 2
    """For taking a trick, whatever is in it."""
    trick_per_trump_out: float = 0
    """Tricks are hardest to come by while the picker has trump."""
    open_trick: float = 0
    """For leaving a trick at even odds, which costs the other side a high card to settle."""
    guess: float = 0
    """Against playing last to a trick, with even odds on whose side takes it."""
    lone_trump: float = 0
    """For spending the last one, before it is drawn."""
    last_of_a_suit: float = 2.5
    """For throwing it, as it stands in the way of trumping the suit."""
    shortening: float = 0
    """For throwing from a suit that may yet be led: per card of it out, and per trump held."""
    point_thrown_off: float = 0
    """A point that is kept must often be given up later."""


_PICKER = _Weights(
    card_to_come=4.0,
    deciding_trick=10,
    any_trump=12,
    top_trump=33,
    top_trump_per_guard=1,
    forcing=16,
    fail_ace=12,
)
_PARTNER = _Weights(
    card_to_come=5.5,
    deciding_trick=2,
    any_trump=2,
    top_trump=19,
    top_trump_per_guard=7.5,
    forcing=14,
    fail_ace=2.5,
)
_DEFENDER = _Weights(
    card_to_come=1.9,
    deciding_trick=4.8,
    any_trump=-5,
    top_trump=31,
    top_trump_per_guard=5.3,
    forcing=5.5,
    fail_ace=1,
    teammate_to_come=5.8,
    any_trick=-9.3,
    trick_per_trump_out=2.75,
    open_trick=15,
    guess=11,
    lone_trump=11,
    last_of_a_suit=4.3,
    shortening=1.35,
    point_thrown_off=0.3,
)


def choose_follow(odds: Odds, trick: Trick, cards: list[Card]) -> Card:
    known = odds.known
    cards = [c for c in cards if POINTS[c] < 10 or odds.ours_if(c) >= _SAFE_ENOUGH] or cards
    weights = _weights_for(known)
    pot = points_in(trick.cards) + weights.card_to_come * len(known.to_play)
    pot += weights.teammate_to_come * added_up(map(odds.teammate, known.to_play))
    for_doubt = weights.open_trick if known.to_play else -weights.guess
    for_its_own_sake = weights.any_trick + weights.trick_per_trump_out * len(odds.out["trump"])
    to_decide = _points_that_decide(known)

    def worth(card: Card) -> float:
        at_stake = pot + POINTS[card]
        at_stake += weights.deciding_trick * (at_stake >= to_decide)
        lean = 2 * odds.ours_if(card) - 1
        takings = lean * (at_stake + for_its_own_sake) + for_doubt * (1 - lean**2)
        if known.contract.suit_of(card) != trick.suit:
            takings += weights.point_thrown_off * POINTS[card]
        return takings - _worth_later(odds, weights, trick, card) + 0.01 * ORDER[card]

    return max(cards, key=worth)


def _weights_for(known: Knowledge) -> _Weights:
    if known.seat == known.picker:
        return _PICKER
    return _PARTNER if known.on_picking_side else _DEFENDER


def _points_that_decide(known: Knowledge) -> int:
    """The fewest points that would win the hand for one side or the other."""
    ours, theirs = known.points_of_sides
    unseen_bury = (
        0 if known.seat == known.picker else int(_TYPICAL_BURIED_CARD * known.rules.blind_size)
    )
    ours += unseen_bury * known.on_picking_side
    theirs += unseen_bury * (not known.on_picking_side)
    return min(known.goal - ours, ALL_POINTS + 1 - known.goal - theirs)


def _worth_later(odds: Odds, weights: _Weights, trick: Trick, card: Card) -> float:
    known = odds.known
    suit, higher = known.contract.suit_of(card), known.higher_out(card)
    trump_held = len(of_suit(known.held, "trump"))
    if suit == "trump":
        as_a_winner = 0.6**higher * (weights.top_trump + weights.top_trump_per_guard * trump_held)
        can_force = known.to_play and known.contract.beats(card, trick.best)
        forcing = weights.forcing * 0.85**higher if can_force else 0
        return weights.any_trump + as_a_winner - forcing - weights.lone_trump * (trump_held == 1)
    shortening = weights.shortening * len(odds.out[suit]) * trump_held
    if higher == 0 and len(odds.out[suit]) >= 3:
        return weights.fail_ace - shortening
    voids_the_suit = trump_held > 0 and len(of_suit(known.held, suit)) == 1
    return -weights.last_of_a_suit * voids_the_suit - shortening
