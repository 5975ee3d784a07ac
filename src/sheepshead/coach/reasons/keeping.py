"""What a card leaves in the hand, when the trick itself does not choose between two."""

from collections.abc import Iterator

from sheepshead.coach.reasons.position import Position
from sheepshead.coach.reasons.remarks import Remark, remark
from sheepshead.rules.cards import CARDS_OF, POINTS, Card


def what_it_keeps(at: Position, card: Card, other: Card) -> Iterator[Remark]:
    known, suit, others_suit = at.known, at.suit_of(card), at.suit_of(other)
    is_top = not known.higher_out(other) and other != known.contract.under
    if is_top and others_suit == "trump" and not at.same_power(card, other):
        yield remark("keep top trump", card=card, other=other)
    if others_suit == "trump" and suit != "trump":
        yield remark("keep trump", card=card, other=other)
    if is_top and others_suit != "trump" and known.higher_out(card):
        yield remark("keep top fail", card=card, other=other, higher=at.higher(other))
    if at.outranks(other, card):
        yield remark("keep higher", card=card, other=other)
    if suit not in ("trump", others_suit):
        yield from _shaping(at, card, other)
    if POINTS[other] >= 10 > POINTS[card] and _has_a_teammate(at):
        yield remark("keep a schmear", card=card, other=other)
    if at.outranks(other, card) and POINTS[card] == POINTS[other]:
        yield remark("part with the lower", card=card, other=other)


def _shaping(at: Position, card: Card, other: Card) -> Iterator[Remark]:
    """For fail cards of two suits."""
    known, held, others = at.known, at.held(at.suit_of(card)), at.held(at.suit_of(other))
    can_trump = at.held("trump").number and at.out(held.suit).number and len(known.held) > 2
    is_likelier_led = at.out(held.suit).number > at.out(others.suit).number
    is_last = held.number == 1 and card != known.contract.under
    if can_trump and is_last and (others.number > 1 or is_likelier_led):
        yield remark("empty a suit", card=card, suit=held.suit, other=other)
    ace, ten = CARDS_OF[others.suit][:2]
    is_guard = others.number == 2 and ten in known.held and other != ten and ace in known.out
    if is_guard and others.suit != "trump" and known.contract.under not in (ten, other):
        yield remark("guard the ten", card=card, other=other, ten=ten, ace=ace)
    if at.is_the_call(others.suit) and not known.on_picking_side and others.number == 1:
        yield remark("keep the called suit", card=card, other=other)
    if can_trump and 1 < held.number < others.number:
        yield remark("shorten", card=card, held=held, other=other, others=others)
    if others.suit != "trump" and known.higher_out(other) < known.higher_out(card):
        above, others_above = at.higher(card), at.higher(other)
        yield remark("keep the likelier", card=card, above=above, other=other, less=others_above)


def _has_a_teammate(at: Position) -> bool:
    known = at.known
    return any(known.is_teammate(seat) is not False for seat in known.seats if seat != known.seat)
