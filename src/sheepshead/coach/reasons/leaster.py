"""Why one card and not another in a leaster."""

from collections.abc import Iterator

from sheepshead.coach.reasons.endings import can_lead_to
from sheepshead.coach.reasons.following import THIN_TRICK
from sheepshead.coach.reasons.position import Position, points_of
from sheepshead.coach.reasons.remarks import Case, Remark, remark
from sheepshead.rules.cards import POINTS, Card
from sheepshead.rules.progress import Trick
from sheepshead.rules.scoring import blind_trick


def leaster_aim(at: Position, card: Card, other: Card, case: Case) -> Remark | None:
    """What the seat is playing for. None if that is out of reach after this card, or if the case
    for the card goes against it."""
    known = at.known
    if len(known.progress.tricks) == blind_trick(known.rules):
        return remark("blind at stake")
    if known.tricks_taken[known.seat]:
        takes_by_choice = at.goes_ahead(card) and not at.goes_ahead(other)
        is_dear = takes_by_choice and at.pot(card).number > THIN_TRICK
        return None if is_dear else remark("has a trick")
    if case[-1].kind == "shed high":
        return None
    can_take_one = can_lead_to(known, card, lambda end: end.seat in (t.winner for t in end.tricks))
    return remark("needs a trick") if can_take_one else None


def cases_in_a_leaster(at: Position, card: Card, other: Card) -> Iterator[Case]:
    """The cases for the first choice over the other, most telling first."""
    needs_a_trick, trick = not at.known.tricks_taken[at.known.seat], at.trick
    if trick and not at.goes_ahead(card):
        merits = _staying_under(at, trick, card, other, needs_a_trick)
    elif not at.goes_ahead(other):
        merits = _taking_by_choice(at, card, other, needs_a_trick)
    else:
        merits = _going_ahead(at, card, other, needs_a_trick)
    return ((each,) for each in merits)


def _is_stronger(at: Position, card: Card, other: Card) -> bool:
    if at.is_trump(card) and not at.is_trump(other):
        return at.known.higher_out(other) > 0 or not at.known.higher_out(card)
    return at.outranks(card, other)


def _staying_under(
    at: Position, trick: Trick, card: Card, other: Card, needs_a_trick: bool
) -> Iterator[Remark]:
    if at.goes_ahead(other):
        yield remark("duck", card=card, best=at.winning(trick), other=other, pot=at.pot(other))
    if POINTS[card] >= POINTS[other] + 4:
        yield remark(
            "unload", card=card, points=points_of(card), other=other, less=points_of(other)
        )
    if _is_stronger(at, card, other):
        yield remark("shed high", card=card, other=other)
    if _is_stronger(at, other, card) and needs_a_trick:
        yield remark("keep a winner", card=card, other=other)
    if POINTS[card] > POINTS[other]:
        yield remark(
            "unload", card=card, points=points_of(card), other=other, less=points_of(other)
        )
    if at.known.higher_out(other) > at.known.higher_out(card):
        yield remark("keep a loser", card=card, other=other, higher=at.higher(other))


def _can_duck_later(at: Position) -> bool:
    """After a card that goes ahead. If it takes the fifth trick of six, the last card is led."""
    return len(at.known.held) > 2


def _taking_by_choice(
    at: Position, card: Card, other: Card, needs_a_trick: bool
) -> Iterator[Remark]:
    if needs_a_trick:
        yield remark("go for a trick", card=card, pot=at.pot(card), other=other)
    elif _can_duck_later(at):
        yield remark("spend it now", card=card, pot=at.pot(card), other=other)
    elif _is_stronger(at, card, other):
        yield remark("keep a low lead", card=card, other=other)


def _going_ahead(at: Position, card: Card, other: Card, needs_a_trick: bool) -> Iterator[Remark]:
    """For two leads, or two cards that each beat the trick so far."""
    points, more = points_of(card), points_of(other)
    above, others_above = at.higher(card), at.higher(other)
    can_duck, cards = _can_duck_later(at), {"card": card, "other": other}
    if needs_a_trick and at.is_sure(card) and not at.is_sure(other):
        yield remark("sure of a trick", card=card, other=other)
    if more.number >= points.number + 4:
        yield remark("cheaper", card=card, points=points, other=other, more=more)
    if not at.is_sure(card) and above.number > others_above.number:
        yield remark("lose the lead", above=above, card=card, less=others_above, other=other)
    if at.is_sure(card) and at.is_sure(other) and _is_stronger(at, card, other):
        yield remark("win with the higher" if can_duck else "keep a low lead", **cards)
    if _is_stronger(at, other, card) and needs_a_trick:
        yield remark("keep a winner", card=card, other=other)
    if _is_stronger(at, card, other):
        keeping = "keep the lower" if can_duck else "keep a low lead"
        yield remark("try for a trick" if needs_a_trick else keeping, **cards)
    if more > points:
        yield remark("cheaper", card=card, points=points, other=other, more=more)
    if others_above.number > above.number and can_duck:
        yield remark("keep a loser", card=card, other=other, higher=others_above)
