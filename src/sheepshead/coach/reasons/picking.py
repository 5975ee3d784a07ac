"""Why to pick, crack or blitz, or not to."""

from collections.abc import Iterator

from sheepshead.bots.heuristic.picking import is_alone_with_the_jack, is_light, worth_a_look
from sheepshead.coach.reasons.position import points_of
from sheepshead.coach.reasons.remarks import Case, Remark, SuitCount, remark
from sheepshead.rules.actions import Action
from sheepshead.rules.cards import of_suit
from sheepshead.rules.knowledge import Knowledge


def holding(known: Knowledge) -> Remark:
    trump = [card for card in known.held if known.contract.suit_of(card) == "trump"]
    queens, jacks = (sum(card[0] == rank for card in trump) for rank in "QJ")
    if not trump:
        return remark("no trump")
    return remark("holding", trump=SuitCount(len(trump), "trump"), queens=queens, jacks=jacks)


def cases_for_picking(known: Knowledge, action: Action, other: Action) -> Iterator[Case]:
    if action.verb == other.verb:
        yield holding(known), _blitz_or_not(action)
    elif action.verb == "pick":
        yield holding(known), _why_pick(known)
    else:
        yield holding(known), _why_pass(known)


def _blitz_or_not(action: Action) -> Remark:
    return remark("blitz", colour=action.blitz) if action.blitz else remark("no blitz")


def _why_pick(known: Knowledge) -> Remark:
    passed = len(known.passers)
    if is_alone_with_the_jack(known):
        return remark("pick alone")
    if is_light(known) and passed < known.rules.seats - 1:
        return remark("pick light late", passed=passed) if passed > 1 else remark("pick light")
    if not passed and of_suit(known.held, "trump"):
        return remark("pick first")
    if passed == known.rules.seats - 1:
        return remark("pick last", otherwise=known.rules.all_pass)
    return remark("pick late", passed=passed) if passed > 1 else remark("pick")


def _why_pass(known: Knowledge) -> Remark:
    rules, to_speak = known.rules, known.rules.seats - 1 - len(known.passers)
    is_thin = worth_a_look(known) or is_light(known)
    if is_thin:
        if is_alone_with_the_jack(known):
            return remark("pass alone")
        if rules.bump:
            return remark("pass on the bump")
        if known.passers and to_speak:
            return remark("pass in the middle", to_speak=to_speak)
    if not rules.variant.has_partner:
        return remark("pass against all", defenders=rules.seats - 1)
    return remark("pass thin" if is_thin else "pass weak")


def cases_for_cracking(known: Knowledge, action: Action, other: Action) -> Iterator[Case]:
    yield holding(known), _why_double_or_not(known, action, other)


def _why_double_or_not(known: Knowledge, action: Action, other: Action) -> Remark:
    suit = known.contract.suit
    if action.verb == other.verb:
        return _blitz_or_not(action)
    if action.verb == "pass":
        return remark("no recrack" if known.progress.phase == "recrack" else "no crack")
    if action.verb == "recrack":
        if known.seat != known.picker:
            return remark("partner's recrack")
        return remark("recrack", buried=points_of(*known.progress.buried))
    if suit and not of_suit(known.held, suit) and of_suit(known.held, "trump"):
        return remark("crack void", suit=suit)
    return remark("crack")
