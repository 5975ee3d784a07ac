"""A regular's way of bidding, laid over the choice of any level. It changes only a pick, a call or
a crack that is close, and never a card, so a partner can trust every regular alike."""

from math import inf
from typing import Literal, NamedTuple

from sheepshead.bots.book.situation import counters
from sheepshead.bots.heuristic import picking
from sheepshead.bots.heuristic.standards import STANDARDS
from sheepshead.rules.actions import CRACK, PASS, PICK, Action
from sheepshead.rules.calls import legal_calls
from sheepshead.rules.cards import SUIT
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.view import View

STRETCH_WITH_NO_PARTNER = 0.5
"""How far below `club`'s standard a regular may pick at three or four seats."""
STRETCH_IF_DOUBLED = 0.15
"""Likewise where the hand may be cracked, or a loss is doubled on the bump."""
CAREFUL_MARGIN = -0.1
"""Against that standard, the least that a careful player picks on in an early seat."""
LEAST_WITH_NO_QUEEN = 3.65
"""The strength of two Jacks and a small trump."""
MORE_TO_GO_ALONE_ON_THE_BUMP = 0.3


class Style(NamedTuple):
    """The default goes by the lessons: it passes no hand that they teach to pick, and picks light
    only where they say that it pays."""

    stretches: Literal["anywhere", "on the lead", "late", "for length"] | None = None
    """When it picks a thin hand that its level would pass."""
    picks_light: bool = False
    """It picks three trump with one Queen even where that does not pay."""
    is_careful: bool = False
    """Before the last two seats, it passes a thin hand that its level would pick."""
    alone_from: float = inf
    """The strength, after the bury, from which it goes alone."""
    partner_below: float = 0.0
    """The strength below which it calls a partner if it can."""
    crack_margin: float = 0.0
    """Against `club`'s standard. Below zero it cracks on so much less, and above zero it cracks
    only with so much more."""


def in_style(style: Style | None, view: View, chosen: Action) -> Action:
    """What a player of this style does where its level has `chosen`. None is the neutral player."""
    if style is None or chosen.verb in ("play", "bury") or len(view.legal) == 1:
        return chosen
    known = Knowledge(view)
    match known.progress.phase:
        case "pick" if PASS in view.legal:
            return _bold_or_not(PICK, chosen, _picks(style, known))
        case "crack":
            return _bold_or_not(CRACK, chosen, _cracks(style, known))
        case "call":
            return _call(style, known) or chosen
    return chosen


def _bold_or_not(bold: Action, chosen: Action, wish: bool | None) -> Action:
    """With no wish the level's choice stands. So does its blitz."""
    if wish is None or wish == (chosen != PASS):
        return chosen
    return bold if wish else PASS


def _picks(style: Style, known: Knowledge) -> bool | None:
    if picking.too_good_to_pass(known):
        return True
    if picking.is_a_taught_pick(known):
        is_as_taught = not (known.rules.bump or picking.is_alone_with_the_jack(known))
        return True if is_as_taught or _stretches(style, known) else None
    if not style.picks_light and _would_raise_eyebrows(known):
        return False
    if style.is_careful and picking.yet_to_speak(known) > 1:
        return None if picking.pick_surplus(known) >= CAREFUL_MARGIN else False
    return True if _stretches(style, known) else None


def _would_raise_eyebrows(known: Knowledge) -> bool:
    """A light pick where it does not pay best, or an early one with no Ace or Ten to bury."""
    has_points_to_bury = any(SUIT[card] != "trump" for card in counters(known.held))
    is_bare = picking.yet_to_speak(known) > 1 and not has_points_to_bury
    return picking.is_light(known) and (is_bare or not picking.light_pick_pays(known))


def _stretches(style: Style, known: Knowledge) -> bool:
    trump, queens, jacks = picking.honours(known.held)
    short = STANDARDS[known.rules.seats].fair_trump - trump
    is_the_moment = {
        None: False,
        "anywhere": True,
        "on the lead": not known.passers,
        "late": picking.yet_to_speak(known) <= 1,
        "for length": short <= 0,
    }[style.stretches]
    # At five seats: any four trump, three with a Queen or a good Jack, or two bare Queens.
    has_a_good_jack = jacks and picking.strength(known.held) >= LEAST_WITH_NO_QUEEN
    makes_up_for_it = {1: queens or has_a_good_jack, 2: queens >= 2}.get(short)
    has_something = short <= 0 or makes_up_for_it
    return bool(is_the_moment and has_something and _can_afford_it(style, known))


def _can_afford_it(style: Style, known: Knowledge) -> bool:
    """A thin pick costs little, so long as it gets a partner and cannot be doubled."""
    rules, surplus = known.rules, picking.pick_surplus(known)
    has_no_call = rules.partner_in_play == "called-ace" and not legal_calls(rules, known.held, ())
    if has_no_call or picking.is_alone_with_the_jack(known):
        return style.alone_from < inf and surplus >= 0
    if (rules.bump or rules.crack) and picking.yet_to_speak(known):
        return surplus >= -STRETCH_IF_DOUBLED
    return rules.variant.has_partner or surplus >= -STRETCH_WITH_NO_PARTNER


def _cracks(style: Style, known: Knowledge) -> bool | None:
    is_enough = picking.crack_surplus(known) >= style.crack_margin
    if style.crack_margin < 0 and is_enough:
        return True
    return False if style.crack_margin > 0 and not is_enough else None


def _call(style: Style, known: Knowledge) -> Action | None:
    strength = picking.strength(known.held)
    if strength < style.partner_below:
        return picking.call_for_a_partner(known)
    if strength >= style.alone_from + MORE_TO_GO_ALONE_ON_THE_BUMP * known.rules.bump:
        return picking.going_alone(known)
    return None
