"""Following to a trick: weigh what a card wins now against what it is worth later."""

from typing import NamedTuple

from sheepshead.bots.heuristic.odds import Odds
from sheepshead.rules.cards import ALL_POINTS, ORDER, POINTS, Card, of_suit, points_in
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.progress import Trick

_TYPICAL_BURIED_CARD = 5.5
_CERTAIN = 0.99
HOPELESS = 0.03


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
    teammate_to_come: float = 0
    """Beyond `card_to_come`, as a teammate will schmear."""
    any_trick: float = 2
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


_PICKER = _Tastes(4.0, 10, 12, 33, 1, 16, 12)
_PARTNER = _Tastes(5.5, 2, 2, 19, 7.5, 14, 2.5)
_DEFENDER = _Tastes(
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
    on_the_call = trick.suit == known.contract.suit and known.progress.called_suit_pending
    if on_the_call and not known.on_picking_side and known.contract.suit_of(trick.best) != "trump":
        cards = of_suit(cards, "trump") or cards
    if winning := [card for card in cards if _wins_the_hand(odds, trick, card)]:
        cards = winning
    cards = [card for card in cards if not _is_a_gift(odds, trick, card, cards)]
    tastes = _tastes_of(known)
    pot = points_in(trick.cards) + tastes.card_to_come * len(known.to_play)
    pot += tastes.teammate_to_come * sum(map(odds.teammate, known.to_play))
    for_doubt = tastes.open_trick if known.to_play else -tastes.guess
    for_its_own_sake = tastes.any_trick + tastes.trick_per_trump_out * len(odds.out["trump"])
    to_decide = _points_that_decide(known)

    def worth(card: Card) -> float:
        at_stake = pot + POINTS[card]
        at_stake += tastes.deciding_trick * (at_stake >= to_decide)
        lean = 2 * odds.ours_if(card) - 1
        takings = lean * (at_stake + for_its_own_sake) + for_doubt * (1 - lean**2)
        if known.contract.suit_of(card) != trick.suit:
            takings += tastes.point_thrown_off * POINTS[card]
        return takings - _worth_later(odds, tastes, trick, card) + 0.01 * ORDER[card]

    return max(cards, key=worth)


def _tastes_of(known: Knowledge) -> _Tastes:
    if known.seat == known.picker:
        return _PICKER
    return _PARTNER if known.on_picking_side else _DEFENDER


def _is_a_gift(odds: Odds, trick: Trick, card: Card, cards: list[Card]) -> bool:
    """An Ace or Ten on a lost trick, when a cheap card would take it or could well be spared."""
    known, suit_of = odds.known, odds.known.contract.suit_of

    def would_do(cheap: Card) -> bool:
        undertrumps = suit_of(cheap) == "trump" != suit_of(card)
        can_be_spared = known.higher_out(cheap) > 0 and not undertrumps
        return can_be_spared or known.contract.beats(cheap, trick.best)

    has_a_choice = POINTS[card] >= 10 and any(POINTS[c] < 10 and would_do(c) for c in cards)
    return has_a_choice and odds.ours_if(card) < HOPELESS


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
        return tastes.any_trump + as_a_winner - forcing - tastes.lone_trump * (trump_held == 1)
    shortening = tastes.shortening * len(odds.out[suit]) * trump_held
    if higher == 0 and len(odds.out[suit]) >= 3:
        return tastes.fail_ace - shortening
    voids_the_suit = trump_held > 0 and len(of_suit(known.held, suit)) == 1
    return -tastes.last_of_a_suit * voids_the_suit - shortening
