"""Reasons for a lead, in a hand that was picked."""

from sheepshead.coach.position import Position
from sheepshead.coach.words import Reason, are, points, sentence, some, the
from sheepshead.rules.cards import POINTS, Card


def for_leading(at: Position, card: Card) -> Reason:
    known, suit = at.known, at.suit_of(card)
    if suit == "trump":
        return _trump(at, card)
    if suit == known.contract.suit and known.progress.called_suit_pending:
        return _called_suit(at, card)
    if known.higher_out(card) == 0:
        if at.holds_up(card):
            return sentence("sure lead", f"the other side cannot beat {the(card)}")
        return sentence(
            "top fail", f"no higher {suit[:-1]} is out, so only a trump can beat {the(card)}"
        )
    if known.picker is not None and not known.on_picking_side and suit in known.voids[known.picker]:
        return sentence(
            "force picker",
            f"the picker has no {suit}, and must spend a trump on {the(card)} or let the trick go",
        )
    if at.empties_suit(card):
        return sentence(
            "lead to empty",
            f"leading {the(card)} saves your trump, and frees you to trump {suit} later",
        )
    has_trump = any(at.suit_of(other) == "trump" for other in known.held)
    opening = "save your trump for later" if has_trump else "you have no trump to lead"
    richest = max(at.cards, key=lambda other: POINTS[other] * (at.suit_of(other) != "trump"))
    if not POINTS[card]:
        return sentence("cheap fail", f"{opening}: leading {the(card)} risks none of your points")
    if POINTS[richest] > POINTS[card]:
        return sentence(
            "hold the points",
            f"{opening}: leading {the(card)} risks {points(POINTS[card])}, "
            f"and holds back {the(richest)}",
        )
    higher = some(known.higher_out(card), f"higher {suit[:-1]}")
    return sentence("high fail", f"{opening}: only a trump or {higher} could beat {the(card)}")


def _trump(at: Position, card: Card) -> Reason:
    known, higher = at.known, at.known.higher_out(card)
    if at.trump_out == 0:
        return sentence(
            "last trump", f"nobody else has any trump left, so {the(card)} wins the trick"
        )
    if higher == 0:
        return sentence(
            "top trump",
            f"no higher trump is out, so {the(card)} wins, and draws trump from anyone who has it",
        )
    above = f"{some(higher, 'higher trump')} {are(higher)} still out"
    if all(at.suit_of(other) == "trump" for other in known.held):
        kept = next(other for other in known.held if other != card)
        return sentence(
            "only trump",
            f"you hold only trump, and {above}: leading {the(card)} keeps {the(kept)} for later",
        )
    if not known.on_picking_side:
        return sentence(
            "defender's trump",
            f"leading {the(card)} draws trump from all who have it, "
            f"the picker included, though {above}",
        )
    if known.seat != known.picker and known.revealed_partner is None:
        return sentence(
            "partner's trump",
            f"leading {the(card)} draws the defenders' trump, "
            "and shows the picker whose side you are on",
        )
    return sentence(
        "draw trump",
        f"{above}: lead {the(card)} to draw trump, so that your side's later cards can win",
    )


def _called_suit(at: Position, card: Card) -> Reason:
    known, suit = at.known, at.suit_of(card)
    assert known.contract.called
    called = the(known.contract.called)
    if not known.on_picking_side and at.trump_out:
        return sentence(
            "called suit",
            f"the picker and the partner must both follow {suit}, "
            f"so a teammate who has none can trump {called}",
        )
    out = f"{some(at.trump_out, 'trump')} {are(at.trump_out)} still out"
    if known.seat == known.picker or not known.on_picking_side:
        return sentence(
            "find partner",
            f"leading {suit} brings out {called} and shows who the partner is; {out}",
        )
    return sentence(
        "cash the call",
        f"{called} wins unless it is trumped, and shows the picker that you are the partner; {out}",
    )
