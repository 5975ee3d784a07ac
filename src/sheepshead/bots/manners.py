"""What a well-mannered player never does, whatever a search may say."""

from sheepshead.bots import picking
from sheepshead.bots.odds import Odds
from sheepshead.rules.actions import PLAY, cards_in, playable_cards
from sheepshead.rules.calls import buries_without_call
from sheepshead.rules.cards import POINTS
from sheepshead.rules.knowledge import Knowledge

_LEAST_TO_GO_ALONE = 8.5
_HOPELESS_TRICK = 0.03


def presentable(known: Knowledge) -> list[str]:
    """The legal actions, less those that would look absurd. Never empty."""
    legal = known.view.legal
    absurd = set(_absurd(known))
    return [action for action in legal if action not in absurd] or list(legal)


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
