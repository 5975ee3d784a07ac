"""Why one card and not another, in a trick that is under way in a hand that was picked."""

from collections.abc import Iterator

from sheepshead.coach.reasons.keeping import what_it_keeps
from sheepshead.coach.reasons.position import Position, points_of
from sheepshead.coach.reasons.remarks import Case, Remark, remark
from sheepshead.coach.reasons.sides import is_probably_ours, read_the_winner, whose_trick
from sheepshead.rules.cards import POINTS, Card
from sheepshead.rules.progress import Trick

THIN_TRICK = 11
"""A trick with no more points than this is seldom worth a good trump."""
_A_SCHMEAR = 4


def cases_for_following(at: Position, trick: Trick, card: Card, other: Card) -> Iterator[Case]:
    """The cases for `card`, most telling first. One that gives away an Ace or Ten says so."""
    is_a_gift = POINTS[other] < 10 and at.may_be_a_gift(card) and not is_probably_ours(at, trick)
    for case in _cases(at, trick, card, other):
        if is_a_gift and not any("points" in each.facts for each in case):
            yield *case, remark("lesser loss", points=points_of(card))
        else:
            yield case


def _cases(at: Position, trick: Trick, card: Card, other: Card) -> Iterator[Case]:
    match at.goes_ahead(card), at.goes_ahead(other):
        case True, True:
            yield from ((each,) for each in _which_winner(at, card, other))
        case True, False:
            yield from _taking(at, trick, card, other)
        case False, True:
            yield from _ducking(at, trick, card, other)
        case False, False:
            setting = whose_trick(at, trick)
            yield from ((setting, each) for each in _which_loser(at, trick, card, other))


def _which_winner(at: Position, card: Card, other: Card) -> Iterator[Remark]:
    points, others = points_of(card), points_of(other)
    if at.is_sure(card) and at.is_sure(other):
        if points.number >= others.number + 4:
            yield remark("bring home", card=card, other=other, points=points, less=others)
        if at.beats(other, card) and not at.same_power(card, other):
            yield remark("cheapest winner", card=card, other=other)
        if points > others:
            yield remark("bring home", card=card, other=other, points=points, less=others)
    elif at.is_sure(card) and at.outranks(card, other):
        behind = at.behind(other)
        yield remark("go high", card=card, other=other, higher=at.higher(other), behind=behind)
    elif not at.is_sure(card):
        behind = at.behind(card)
        if at.outranks(card, other):
            above, more = at.higher(card), at.higher(other)
            yield remark(
                "harder to beat", behind=behind, card=card, above=above, other=other, more=more
            )
        if others.number >= points.number + 4:
            yield risk_less(card, other)
        if at.outranks(other, card):
            yield remark("enough", card=card, other=other)
        if others > points:
            yield risk_less(card, other)
        if points > others:
            yield remark("if it holds", card=card, points=points, other=other, less=others)
    yield from what_it_keeps(at, card, other)


def _taking(at: Position, trick: Trick, card: Card, other: Card) -> Iterator[Case]:
    known, best, pot = at.known, at.winning(trick), at.pot(card)
    if at.is_sure(other):
        safe = whose_trick(at, trick)
        if POINTS[card] > POINTS[other]:
            yield safe, _schmear(card, other)
        if not any(at.could_beat(seat, card) for seat in known.to_play):
            yield safe, remark("take the lead", card=card, other=other)
        yield from ((safe, each) for each in what_it_keeps(at, card, other))
        return
    reading = read_the_winner(at, trick)
    setting = (reading,) if reading and not is_probably_ours(at, trick) else ()
    called = known.contract.called
    if known.is_teammate(trick.winner):
        setting = (whose_trick(at, trick),)
        if at.is_sure(card):
            yield *setting, remark("make sure", card=card, other=other)
        elif at.suit_of(card) != at.suit_of(trick.best) or at.outranks(card, trick.best):
            yield *setting, remark("shore up", card=card, other=other)
        yield from ((*setting, each) for each in _which_loser(at, trick, card, other))
    elif not known.to_play:
        yield *setting, remark("last to play", card=card, pot=pot, other=other, best=best)
    elif at.is_sure(card):
        yield *setting, remark("sure winner", card=card, pot=pot, other=other, best=best)
    elif at.is_the_call(trick.suit) and at.is_trump(card) and called in known.out:
        yield (remark("trump the call", called=called, card=card, other=other),)
    else:
        kind = "go ahead" if pot.number > THIN_TRICK or not pot.exact else "go for the lead"
        ahead = remark(kind, card=card, best=best, other=other, pot=pot)
        if trick.suit == "trump" and known.higher_out(card) <= 3 and not setting:
            yield remark("few above", higher=at.higher(card), card=card), ahead
        yield *setting, ahead
        if at.is_the_call(trick.suit) and POINTS[card] > POINTS[other]:
            yield from ((each,) for each in _giving(at, trick, card, other))


def _ducking(at: Position, trick: Trick, card: Card, other: Card) -> Iterator[Case]:
    known, setting = at.known, whose_trick(at, trick)
    if is_probably_ours(at, trick):
        if POINTS[card] >= POINTS[other] + 4:
            yield from ((setting, each) for each in _giving(at, trick, card, other))
        if at.is_sure(card) or POINTS[other] < 10:
            yield setting, remark("leave it", card=card, other=other)
    reading = (setting,) if known.is_teammate(trick.winner) is None else ()
    if not at.is_sure(other) and POINTS[other] >= 10 > POINTS[card]:
        behind, points = at.behind(other), points_of(other)
        yield (remark("too rich to risk", other=other, behind=behind, points=points, card=card),)
    if at.pot(card).exact and at.pot(card).number <= THIN_TRICK and at.is_trump(other):
        yield *reading, remark("thin trick", card=card, pot=at.pot(card), other=other)
    if not at.is_sure(other) and at.is_trump(other):
        behind, higher = at.behind(other), at.higher(other)
        yield (remark("could be topped", other=other, higher=higher, behind=behind, card=card),)
    helped = any(known.is_teammate(s) and at.could_beat(s, trick.best) for s in known.to_play)
    if helped and known.is_teammate(trick.winner) is False:
        yield (remark("teammate behind", best=at.winning(trick), card=card, other=other),)
    yield *reading, remark("hold back", other=other, card=card)


def _which_loser(at: Position, trick: Trick, card: Card, other: Card) -> Iterator[Remark]:
    difference = POINTS[card] - POINTS[other]
    if difference >= 4 and (is_probably_ours(at, trick) or not at.is_trump(other)):
        yield from _giving(at, trick, card, other)
    if difference <= -4 and not at.is_sure(card):
        yield _withholding(at, card, other)
    yield from what_it_keeps(at, card, other)
    if difference > 0:
        yield from _giving(at, trick, card, other)
    if difference < 0 and not at.is_sure(card):
        yield _withholding(at, card, other)


def _giving(at: Position, trick: Trick, card: Card, other: Card) -> Iterator[Remark]:
    points, less = points_of(card), points_of(other)
    if at.is_sure(card):
        yield _schmear(card, other)
    elif is_probably_ours(at, trick):
        kind = "hopeful schmear" if points.number >= _A_SCHMEAR else "add a little"
        yield remark(kind, card=card, points=points, other=other, less=less)
    elif not at.is_lost(card):
        yield remark("bet on your side", card=card, points=points, other=other, less=less)


def _withholding(at: Position, card: Card, other: Card) -> Remark:
    if not at.is_lost(card):
        return risk_less(card, other)
    return remark("starve", card=card, points=points_of(card), other=other, more=points_of(other))


def _schmear(card: Card, other: Card) -> Remark:
    kind = "schmear" if POINTS[card] >= _A_SCHMEAR else "add a little"
    return remark(kind, card=card, points=points_of(card), other=other, less=points_of(other))


def risk_less(card: Card, other: Card) -> Remark:
    points, more = points_of(card), points_of(other)
    return remark("risk less", card=card, points=points, other=other, more=more)
