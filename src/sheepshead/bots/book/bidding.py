"""The book on the pick, the bury, the call and the crack."""

from sheepshead.bots.book.lines import Advice, Line
from sheepshead.bots.book.situation import counters, small
from sheepshead.bots.heuristic import picking
from sheepshead.rules.actions import ALONE, PASS, Action
from sheepshead.rules.calls import buries_without_call
from sheepshead.rules.cards import of_suit
from sheepshead.rules.knowledge import Knowledge

_LEAST_TO_GO_ALONE = 8.5


def bid(known: Knowledge) -> Advice[Action]:
    actions = conceivable(known)
    match known.progress.phase:
        case "pick" if PASS not in actions or _is_a_sound_pick(known):
            return Advice(Line.PICK, [action for action in actions if action != PASS])
        case "pick" if _is_thin(known):
            return Advice(Line.PASS, [PASS])
        case "pick" | "crack" if actions == [PASS]:
            return Advice(Line.PASS, actions)
        case "bury":
            return Advice(Line.BURY_FAIL, _buries(known, actions) or actions)
        case "call" if len(actions) < len(known.view.legal):
            return Advice(Line.TAKE_A_PARTNER, actions)
    return Advice(Line.JUDGEMENT, actions)


def conceivable(known: Knowledge) -> list[Action]:
    """The legal actions, less the bids that no search may talk a bot into. The network is never
    offered a hopeless pick, and a loner's score swings too far for a few deals to judge."""
    legal = known.view.legal
    ruled_out = _out_of_the_question(known)
    return [action for action in legal if action not in ruled_out] or list(legal)


def _out_of_the_question(known: Knowledge) -> list[Action]:
    held = known.held
    match known.progress.phase:
        case "pick" if picking.too_good_to_pass(known):
            return [PASS]
        case "pick" if picking.is_light(known):
            return []
        case "pick" | "crack" if not picking.worth_a_look(known):
            return [action for action in known.view.legal if action != PASS]
        case "bury":
            return [
                action
                for action in buries_without_call(known.rules, held)
                if picking.strength([c for c in held if c not in action.cards]) < _LEAST_TO_GO_ALONE
            ]
        case "call" if picking.strength(held) < _LEAST_TO_GO_ALONE:
            return [ALONE]
    return []


def _is_a_sound_pick(known: Knowledge) -> bool:
    is_dear = known.rules.bump or known.rules.crack or picking.is_alone_with_the_jack(known)
    return picking.is_a_taught_pick(known) and not is_dear


def _is_thin(known: Knowledge) -> bool:
    """Early, and with one red Queen and too few trump, or with no Queen or Jack."""
    _, queens, jacks = picking.honours(known.held)
    is_light = picking.is_light(known) and not picking.light_pick_pays(known)
    return is_light or (not queens + jacks and picking.yet_to_speak(known) > 1)


def _buries(known: Knowledge, actions: list[Action]) -> list[Action]:
    """Trump goes only if it must, and then it is no Queen or Jack while there is a lower one."""
    held, size = known.held, known.rules.blind_size
    trump = of_suit(held, "trump")
    spare = [] if len(held) - len(trump) > size else counters(trump) + small(trump) or trump[-size:]
    return [action for action in actions if set(of_suit(action.cards, "trump")) <= set(spare)]
