"""What a well-mannered player never does, whatever a search may say."""

from sheepshead.bots import picking
from sheepshead.bots.odds import Odds
from sheepshead.rules.actions import PLAY, cards_in, playable_cards
from sheepshead.rules.calls import buries_without_call
from sheepshead.rules.cards import HIDDEN, POINTS
from sheepshead.rules.knowledge import Knowledge

_LEAST_TO_GO_ALONE = 8.5
_HOPELESS_TRICK = 0.03


def presentable(known: Knowledge) -> list[str]:
    """The legal actions, less those that would look absurd. Never empty."""
    legal = known.view.legal
    absurd = set(_absurd(known))
    return [action for action in legal if action not in absurd] or list(legal)


def is_misleading(known: Knowledge, action: str) -> bool:
    """An early lead that a teammate would misread: trump by a defender who has fail, or fail by
    the picking side when it has trump to spare."""
    progress, suit_of = known.progress, known.contract.suit_of
    if progress.phase != "play" or progress.trick or progress.leaster:
        return False
    leads_trump = suit_of(action[-2:]) == "trump"
    trump = sum(suit_of(card) == "trump" for card in known.held)
    if not known.on_picking_side:
        return leads_trump and trump < len(known.held) and len(progress.tricks) < 3
    to_spare = trump >= (4 if known.seat == known.picker else 1)
    return not leads_trump and to_spare and len(progress.tricks) < 2


def equal_actions(known: Knowledge, actions: list[str]) -> list[list[str]]:
    """Groups the plays of blanks that have no live card between them, keeping their order."""
    if known.progress.phase != "play":
        return [[action] for action in actions]
    trick, suit_of = known.progress.trick, known.contract.suit_of
    live = [*known.unseen, *([trick.best] if trick and trick.best != HIDDEN else [])]
    groups: dict[object, list[str]] = {}
    for action in actions:
        card = action[-2:]
        above = sum(known.contract.beats(other, card) for other in live)
        groups.setdefault(card if POINTS[card] else (suit_of(card), above), []).append(action)
    return list(groups.values())


def _absurd(known: Knowledge) -> list[str]:
    held = known.held
    match known.progress.phase:
        case "pick" | "crack":
            return [] if picking.worth_a_look(held) else ["pick", "crack"]
        case "bury":
            return [
                action
                for action in buries_without_call(known.rules, held)
                if picking.strength([c for c in held if c not in cards_in(action)])
                < _LEAST_TO_GO_ALONE
            ]
        case "call":
            return ["alone"] if picking.strength(held) < _LEAST_TO_GO_ALONE else []
        case "play" if not known.progress.leaster:
            return _gifts(known)
    return []


def _gifts(known: Knowledge) -> list[str]:
    """Aces and Tens thrown on the other side's trick, when a blank would do."""
    if known.progress.trick is None:
        return []
    cards, suit_of = playable_cards(known.view.legal), known.contract.suit_of
    blank_suits = {suit_of(card) for card in cards if POINTS[card] == 0}
    # A small trump is no substitute for a fail card: it may yet take a trick.
    replaceable = [
        card
        for card in cards
        if POINTS[card] >= 10 and (blank_suits - {"trump"} or suit_of(card) in blank_suits)
    ]
    odds = Odds(known)
    return [PLAY[card] for card in replaceable if odds.ours_if(card) < _HOPELESS_TRICK]
