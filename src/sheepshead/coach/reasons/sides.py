"""Whose trick it is so far, and what a seat's play suggests about its side."""

from sheepshead.bots.heuristic.odds import partner_chances, partner_signs
from sheepshead.coach.reasons.position import Position
from sheepshead.coach.reasons.remarks import Remark, remark
from sheepshead.rules.progress import Trick

_PROBABLY = 0.65
_PROBABLY_NOT = 0.2


def whose_trick(at: Position, trick: Trick) -> Remark:
    """Who is winning the trick, and whether that will hold."""
    best, teammate = at.winning(trick), at.known.is_teammate(trick.winner)
    if teammate is None:
        return read_the_winner(at, trick) or remark("stranger", best=best)
    if not teammate:
        can_win = any(map(at.goes_ahead, at.cards))
        return remark("theirs so far" if can_win else "cannot beat", best=best)
    if at.holds_up(trick.best):
        return remark("safe trick", best=best)
    return remark("unsafe trick", best=best, behind=at.behind(trick.best))


def read_the_winner(at: Position, trick: Trick) -> Remark | None:
    """A guess at the side of the seat that is winning, if its play or another's points to one."""
    known, best = at.known, at.winning(trick)
    if known.is_teammate(trick.winner) is not None:
        return None
    chances, signs = partner_chances(known), list(partner_signs(known))
    own = [sign for seat, sign in signs if seat == trick.winner]
    if chances[trick.winner] >= _PROBABLY:
        whose = "your" if known.on_picking_side else "the"
        telling = [sign for sign in ("led trump", "fed the picker") if sign in own]
        return remark(telling[0], best=best, whose=whose) if telling else None
    if chances[trick.winner] > _PROBABLY_NOT:
        return None
    if any(sign == "led trump" and chances[seat] >= _PROBABLY for seat, sign in signs):
        return remark("another led trump", best=best)
    return remark("led fail", best=best) if "led fail" in own else None


def is_probably_ours(at: Position, trick: Trick) -> bool:
    known = at.known
    teammate = known.is_teammate(trick.winner)
    if teammate is not None:
        return teammate
    return (partner_chances(known)[trick.winner] >= 0.5) == known.on_picking_side
