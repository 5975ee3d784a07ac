"""Why one action and not another, in facts that the seat can see. Each module beside this one
finds the remarks that hold in a position, and only `wording` turns them into sentences."""

from collections.abc import Iterator
from typing import NamedTuple

from sheepshead.coach.reasons.aims import aim, milestone
from sheepshead.coach.reasons.burying import cases_for_burying
from sheepshead.coach.reasons.calling import cases_for_calling
from sheepshead.coach.reasons.following import cases_for_following
from sheepshead.coach.reasons.forced import why_forced
from sheepshead.coach.reasons.leading import cases_for_leading
from sheepshead.coach.reasons.leaster import cases_in_a_leaster, leaster_aim
from sheepshead.coach.reasons.picking import cases_for_cracking, cases_for_picking
from sheepshead.coach.reasons.plans import could_come_off
from sheepshead.coach.reasons.position import Position
from sheepshead.coach.reasons.remarks import Case, Remark, remark
from sheepshead.coach.reasons.wording import in_words, sentences
from sheepshead.coach.themes import Theme
from sheepshead.rules.actions import Action
from sheepshead.rules.cards import POINTS, Card, of_suit, points_in
from sheepshead.rules.knowledge import Knowledge

MOST_LETTERS = 230
"""The aim of the hand is left out of a reason that it would take past this many letters."""


class Reason(NamedTuple):
    remarks: tuple[Remark, ...]
    theme: Theme
    rival: Action | None
    """The action that it is compared with."""

    @property
    def text(self) -> str:
        return " ".join(map(in_words, self.remarks))

    @property
    def has_a_rule(self) -> bool:
        return all(_theme_of(each) != "judgement" for each in self.remarks)


def reason_for(known: Knowledge, action: Action, other: Action | None = None) -> Reason:
    """Why to take `action` and not `other`. Both must be legal. With no other named, it is compared
    with the most tempting one that a rule speaks to."""
    rivals = [other] if other and other != action else _by_temptation(known, action)
    if not rivals:
        return Reason((why_forced(known, action),), "rules", None)
    argued = ((rival, case) for rival in rivals for case in _cases(known, action, rival))
    rival, case = next(argued, (rivals[0], (_no_rule(known, action, rivals[0]),)))
    themes = [_theme_of(each) for each in case]
    reason = Reason(case, "partner" if "partner" in themes else themes[-1], rival)
    return _with_the_aim(known, action, rival, reason) if action.verb == "play" else reason


def _by_temptation(known: Knowledge, action: Action) -> list[Action]:
    """The other legal actions, in the order in which a learner would think of them."""
    others = [other for other in known.view.legal if other != action]
    if action.verb == "bury":

        def distance(other: Action) -> tuple[int, ...]:
            swapped = {*other.cards} - {*action.cards}
            # Whoever is told to bury trump wants to know why not fail.
            as_much_trump = 0 < _trump_in(action) <= _trump_in(other)
            has_an_honour = any(card[0] in "QJ" for card in swapped)
            return as_much_trump, len(swapped), has_an_honour, -points_in(other.cards)

        return sorted(others, key=distance)
    if action.verb != "play":
        # A blitz or a call is weighed against its like, and a plain pick or crack against a pass.
        like_first = bool(action.blitz or action.cards)
        return sorted(others, key=lambda other: (other.verb == action.verb) != like_first)
    at = Position(known)
    # A gift raises one question: why not a cheap card?
    is_a_gift = at.may_be_a_gift(action.card)

    def appeal(other: Action) -> tuple[int, ...]:
        card, ours = other.card, action.card
        kind_of = at.goes_ahead if at.trick else at.is_trump
        points = abs(POINTS[card] - POINTS[ours])
        is_unlike = points >= 4 or not at.same_power(card, ours)
        is_cheap = is_a_gift and POINTS[card] < 10 and not at.goes_ahead(card)
        is_cheap &= at.is_trump(card) == at.is_trump(ours)
        is_top = not known.higher_out(card)
        return is_cheap * points, kind_of(card) != kind_of(ours), is_unlike, is_top, points

    return sorted(others, key=appeal, reverse=True)


def _trump_in(bury: Action) -> int:
    return len(of_suit(bury.cards, "trump"))


def _cases(known: Knowledge, action: Action, other: Action) -> Iterator[Case]:
    match known.progress.phase:
        case "pick":
            return cases_for_picking(known, action, other)
        case "bury":
            return cases_for_burying(known, action, other)
        case "call":
            return cases_for_calling(known, action, other)
        case "crack" | "recrack":
            return cases_for_cracking(known, action, other)
    at = Position(known)
    if at.are_equal(action.card, other.card):
        return iter(())
    cases = _cases_for_a_card(at, action.card, other.card)
    return (case for case in cases if could_come_off(known, case, action.card, other.card))


def _cases_for_a_card(at: Position, card: Card, other: Card) -> Iterator[Case]:
    if at.known.progress.leaster:
        return cases_in_a_leaster(at, card, other)
    if at.trick:
        return cases_for_following(at, at.trick, card, other)
    return cases_for_leading(at, card, other)


def _no_rule(known: Knowledge, action: Action, other: Action) -> Remark:
    if action.verb == "play":
        equal = Position(known).are_equal(action.card, other.card)
        return remark("equal" if equal else "card by feel", card=action.card, other=other.card)
    if action.verb == "bury":
        return remark("bury by feel", cards=[*action.cards], others=[*other.cards])
    return (
        remark("call by feel", cards=[*action.cards]) if action.cards else remark("alone by feel")
    )


def _with_the_aim(known: Knowledge, action: Action, rival: Action, reason: Reason) -> Reason:
    at = Position(known)
    if known.progress.leaster:
        about = leaster_aim(at, action.card, rival.card, reason.remarks)
        return Reason((about, *reason.remarks) if about else reason.remarks, "leaster", rival)
    if reached := milestone(at, action.card):
        rivals = milestone(at, rival.card)
        decides = rivals is None or rivals.kind != reached.kind
        theme = _theme_of(reached) if decides else reason.theme
        return Reason((*reason.remarks, reached), theme, rival)
    about = aim(at, action.card, rival.card)
    if about and len(reason.text) + len(in_words(about)) < MOST_LETTERS:
        return reason._replace(remarks=(about, *reason.remarks))
    return reason


def _theme_of(each: Remark) -> Theme:
    return sentences()[each.kind].theme
