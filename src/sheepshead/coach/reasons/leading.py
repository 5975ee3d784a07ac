"""Why one lead and not another, in a hand that was picked."""

from collections.abc import Iterator

from sheepshead.coach.reasons.following import risk_less
from sheepshead.coach.reasons.keeping import what_it_keeps
from sheepshead.coach.reasons.position import Position, points_of
from sheepshead.coach.reasons.remarks import Case, Remark, remark
from sheepshead.rules.cards import POINTS, Card

_FOR_DRAWING_TRUMP = ("draw trump", "partner's trump", "too soon")


def cases_for_leading(at: Position, card: Card, other: Card) -> Iterator[Case]:
    """The cases for the first choice over the other, most telling first."""
    for each in _merits(at, card, other):
        yield (each, *_stake(at, card)) if each.kind in _FOR_DRAWING_TRUMP else (each,)


def _stake(at: Position, card: Card) -> Iterator[Remark]:
    """Leading the Ace or Ten of trump looks rash, so the reason owns up to the risk."""
    known = at.known
    is_rash = POINTS[card] >= 10 and at.is_trump(card) and not at.is_sure(card)
    if not is_rash or known.picker is None:
        return
    if at.held("trump").number == 1:
        yield remark("bare counter", points=points_of(card))
    elif known.seat != known.picker and at.could_beat(known.picker, card):
        yield remark("counter to the picker", points=points_of(card))


def _merits(at: Position, card: Card, other: Card) -> Iterator[Remark]:
    if at.is_trump(card):
        yield from (_which_trump if at.is_trump(other) else _trump_over_fail)(at, card, other)
    else:
        yield from _called_suit(at, card, other)
        if at.is_sure(card) and not at.is_sure(other):
            yield remark("sure lead", card=card, other=other)
        yield from (_fail_over_trump if at.is_trump(other) else _which_fail)(at, card, other)
    if POINTS[card] < POINTS[other] and not at.is_sure(other):
        yield risk_less(card, other)
    yield from what_it_keeps(at, card, other)
    if at.is_sure(card) and at.is_sure(other):
        yield remark("both win", card=card, other=other)
    elif POINTS[card] >= 10 > POINTS[other] and _teammate_plays_last(at):
        yield remark("lead to a teammate", card=card, points=points_of(card), other=other)


def _teammate_plays_last(at: Position) -> bool:
    return bool(at.known.is_teammate(at.known.to_play[-1]))


def _which_trump(at: Position, card: Card, other: Card) -> Iterator[Remark]:
    above, others_above = at.higher(card), at.higher(other)
    if at.outranks(card, other) and not above.number:
        yield remark("top trump", card=card, more=others_above, other=other)
    elif at.is_sure(card) and not at.is_sure(other):
        yield remark("sure lead", card=card, other=other)
    elif POINTS[other] >= 10 > POINTS[card] and not at.is_sure(other):
        yield risk_less(card, other)
    elif at.outranks(card, other):
        yield remark("high trump", above=above, card=card, more=others_above, other=other)
    elif at.outranks(other, card) and others_above.number:
        yield remark("low trump", card=card, other=other, higher=others_above)


def _trump_over_fail(at: Position, card: Card, other: Card) -> Iterator[Remark]:
    known, out = at.known, at.out("trump")
    if not out.number:
        if not at.is_sure(other):
            yield remark("last trump", card=card, other=other)
    elif not known.higher_out(card):
        yield remark("draw with the top", card=card, out=out, other=other)
    elif at.is_sure(card) and not at.is_sure(other):
        yield remark("sure lead", card=card, other=other)
    elif not known.on_picking_side:
        if known.picker is not None and "trump" not in known.voids[known.picker]:
            yield remark("defender's trump", card=card, other=other)
    elif known.seat != known.picker and known.revealed_partner is None:
        yield remark("partner's trump", card=card, other=other)
    elif at.is_the_call(at.suit_of(other)):
        yield remark("too soon", out=out, card=card, other=other)
    else:
        yield remark("draw trump", out=out, card=card, other=other)


def _called_suit(at: Position, card: Card, other: Card) -> Iterator[Remark]:
    known, suit, called = at.known, at.suit_of(card), at.known.contract.called
    if not called or not at.is_the_call(suit):
        return
    out = at.out("trump")
    if at.suit_of(other) == suit:
        if not known.on_picking_side and POINTS[card] > POINTS[other]:
            points, less = points_of(card), points_of(other)
            yield remark("rich call", card=card, points=points, other=other, less=less)
    elif not known.on_picking_side and out.number:
        yield remark("called suit", card=card, suit=suit, called=called, other=other)
    elif known.seat == known.picker:
        yield remark("meet the partner", card=card, called=called, out=out, other=other)


def _fail_over_trump(at: Position, card: Card, other: Card) -> Iterator[Remark]:
    known, held, out = at.known, at.held("trump"), at.out("trump")
    yield from _through_the_picker(at, card, other)
    if not known.on_picking_side and len(known.progress.tricks) < known.rules.hand_size / 2:
        yield remark("defenders lead fail", other=other, card=card)
    elif held.number < out.number and known.higher_out(other):
        yield remark("short of trump", held=held, out=out, card=card, other=other)


def _through_the_picker(at: Position, card: Card, other: Card) -> Iterator[Remark]:
    known, suit = at.known, at.suit_of(card)
    if known.picker is None or known.on_picking_side:
        return
    voids = known.voids[known.picker]
    if suit in voids and not voids & {"trump", at.suit_of(other)}:
        yield remark("force the picker", suit=suit, card=card, other=other)


def _which_fail(at: Position, card: Card, other: Card) -> Iterator[Remark]:
    known, out, others_out = at.known, at.out(at.suit_of(card)), at.out(at.suit_of(other))
    is_top = not known.higher_out(card) and card != known.contract.under
    if is_top and known.higher_out(other) and out.number:
        yield remark("top fail", card=card, higher=at.higher(other), other=other)
    spares_the_call = at.is_the_call(others_out.suit) and out.suit != others_out.suit
    if known.on_picking_side and spares_the_call and at.out("trump").number:
        yield remark("too soon", out=at.out("trump"), card=card, other=other)
    if POINTS[other] >= 10 > POINTS[card] and not at.is_sure(other):
        yield risk_less(card, other)
    if known.on_picking_side or known.picker is None:
        return
    picker_is_last = known.to_play[-1] == known.picker
    if not picker_is_last:
        yield from _through_the_picker(at, card, other)
    if picker_is_last and out.number > others_out.number:
        if out.suit not in known.voids[known.picker]:
            yield remark("short suit to", card=card, out=out, other=other, less=others_out)
    elif not picker_is_last and out.number < others_out.number and at.out("trump").number:
        yield remark("long suit through", card=card, out=out, other=other, more=others_out)
