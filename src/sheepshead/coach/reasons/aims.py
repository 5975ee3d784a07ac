"""What the hand is about by now: 61, escaping schneider, giving it, or one trick."""

from collections.abc import Callable
from typing import NamedTuple

from sheepshead.coach.reasons.endings import Ending, can_lead_to
from sheepshead.coach.reasons.position import Position, points_of
from sheepshead.coach.reasons.remarks import Points, Remark, remark
from sheepshead.rules.cards import ALL_POINTS, Card
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.scoring import SCHNEIDER, TO_WIN, schneider_mark

_WITHIN_A_TRICK = 25
_WELL_BEHIND = 45


class _Side(NamedTuple):
    points: Points
    tricks: int
    """Those known to be this side's."""
    to_escape: int
    to_win: int
    to_schneider: int

    @property
    def has_won(self) -> bool:
        return self.points.number >= self.to_win

    @property
    def has_escaped(self) -> bool:
        return self.points.number >= self.to_escape and self.tricks > 0


def _side(known: Knowledge, *, ours: bool) -> _Side:
    picking, mark = known.on_picking_side == ours, schneider_mark(known.rules)
    points, tricks = points_of(*(known.progress.buried if picking else ())), 0
    for trick in known.progress.tricks:
        teammate = known.is_teammate(trick.winner)
        if teammate is ours:
            points, tricks = points.plus(points_of(*trick.cards)), tricks + 1
        elif teammate is None:
            points = points._replace(exact=False)
    if picking:
        return _Side(points, tricks, SCHNEIDER + 1, TO_WIN, mark)
    over = ALL_POINTS + 1
    return _Side(points, tricks, over - mark, over - TO_WIN, ALL_POINTS - SCHNEIDER)


def milestone(at: Position, card: Card) -> Remark | None:
    """The mark, such as 61 points, that this card is sure to carry its side past, or None."""
    if not at.is_sure(card):
        return None
    ours = _side(at.known, ours=True)
    total = ours.points.plus(at.pot(card)).plus(Points(0, exact=not at.known.to_play))
    marks = {"wins": ours.to_win, "schneiders": ours.to_schneider, "escapes": ours.to_escape}
    if not _is_in_danger(at.known):
        del marks["escapes"]
    passed = (kind for kind, mark in marks.items() if ours.points.number < mark <= total.number)
    return next((remark(kind, card=card, total=total) for kind in passed), None)


def aim(at: Position, card: Card, other: Card) -> Remark | None:
    """What the seat's side is playing for. None if that is out of reach after this card, or if
    another card would serve it better."""
    about, ours = _what_is_left(at.known), _side(at.known, ours=True)
    if about is None or about.kind == "settled":
        return about
    if about.kind in ("any trick", "sweep"):
        is_served = _goes_for_tricks(at, card, other, any if about.kind == "any trick" else all)
    else:
        mark = {"needs": ours.to_win, "press": ours.to_schneider}.get(about.kind, ours.to_escape)
        is_served = _goes_for_points(at, card, mark)
    return about if is_served else None


def _goes_for_tricks(
    at: Position, card: Card, other: Card, enough: Callable[[list[bool]], bool]
) -> bool:
    trick, known = at.trick, at.known
    could_take_it = at.goes_ahead(other) and not at.goes_ahead(card)
    if trick and could_take_it and not known.is_teammate(trick.winner):
        return False
    return can_lead_to(
        known, card, lambda end: enough([each.winner in end.side for each in end.tricks])
    ) and (at.is_sure(card) or _others_may_miss(at, card, lambda e: e.now.winner not in e.side))


def _goes_for_points(at: Position, card: Card, mark: int) -> bool:
    return can_lead_to(
        at.known, card, lambda end: end.points_after(len(end.tricks)) >= mark
    ) and _others_may_miss(at, card, lambda end: end.points_after(end.played + 1) < mark)


def _others_may_miss(at: Position, card: Card, misses: Callable[[Ending], bool]) -> bool:
    return all(can_lead_to(at.known, other, misses) for other in at.cards if other != card)


def _what_is_left(known: Knowledge) -> Remark | None:
    ours, theirs = _side(known, ours=True), _side(known, ours=False)
    played = len(known.progress.tricks)
    if ours.has_won:
        return _once_won(ours, theirs, played)
    if theirs.has_won:
        return _once_lost(ours, theirs, played)
    if not ours.points.exact:
        return None
    if _is_in_danger(known) and ours.points.number < ours.to_escape:
        return remark("in danger", ours=ours.points, mark=ours.to_escape)
    short = ours.to_win - ours.points.number
    return remark("needs", ours=ours.points, short=short) if short <= _WITHIN_A_TRICK else None


def _is_in_danger(known: Knowledge) -> bool:
    return _side(known, ours=False).points.number >= _WELL_BEHIND


def _once_won(ours: _Side, theirs: _Side, played: int) -> Remark | None:
    has_schneider = ours.points.number >= ours.to_schneider
    if theirs.has_escaped or (has_schneider and theirs.tricks):
        return remark("settled")
    if has_schneider:
        return remark("sweep") if ours.tricks == played else None
    return remark("press", ours=ours.points, mark=ours.to_schneider)


def _once_lost(ours: _Side, theirs: _Side, played: int) -> Remark | None:
    is_schneidered = theirs.points.number >= theirs.to_schneider
    if ours.has_escaped or (is_schneidered and ours.tricks):
        return remark("settled")
    if theirs.tricks == played:
        return remark("any trick")
    return None if is_schneidered else remark("escape", mark=ours.to_escape)
