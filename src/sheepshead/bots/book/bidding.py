"""The book on the pick, the bury, the call and the crack."""

from sheepshead.bots.book.lines import Line
from sheepshead.bots.heuristic import picking
from sheepshead.rules.actions import ALONE, PASS, Action
from sheepshead.rules.calls import buries_without_call
from sheepshead.rules.cards import of_suit
from sheepshead.rules.knowledge import Knowledge

_LEAST_TO_GO_ALONE = 8.5


def bid(known: Knowledge) -> tuple[Line, list[Action]]:
    actions = conceivable(known)
    match known.progress.phase:
        case "pick" if PASS not in actions:
            return Line.PICK, actions
        case "pick" if picking.is_light(known) and not picking.light_pick_pays(known):
            return Line.PASS, [PASS]
        case "pick" | "crack" if actions == [PASS]:
            return Line.PASS, actions
        case "bury":
            return Line.BURY_FAIL, _buries(known) or actions
        case "call" if picking.strength(known.held) < _LEAST_TO_GO_ALONE:
            return Line.TAKE_A_PARTNER, [action for action in actions if action != ALONE]
    return Line.JUDGEMENT, actions


def conceivable(known: Knowledge) -> list[Action]:
    """The legal actions, less any hopeless pick or crack, and the pass of a hand that it would be
    mauering to sit on. The network is never offered those, so it has no opinion of them."""
    legal, phase = list(known.view.legal), known.progress.phase
    if phase not in ("pick", "crack") or PASS not in legal:
        return legal
    if phase == "pick" and picking.too_good_to_pass(known):
        return [action for action in legal if action != PASS] or legal
    is_enough = picking.worth_a_look(known) or (phase == "pick" and picking.is_light(known))
    return legal if is_enough else [PASS]


def _buries(known: Knowledge) -> list[Action]:
    held = known.held
    fail_to_spare = len(held) - len(of_suit(held, "trump")) > known.rules.blind_size
    stranded = [
        action
        for action in buries_without_call(known.rules, held)
        if picking.strength([c for c in held if c not in action.cards]) < _LEAST_TO_GO_ALONE
    ]
    return [
        action
        for action in known.view.legal
        if action not in stranded and not (fail_to_spare and of_suit(action.cards, "trump"))
    ]
