"""Cards that come to the same thing, as no card that is still live lies between them."""

from sheepshead.rules.actions import Action
from sheepshead.rules.cards import HIDDEN, POINTS, Card
from sheepshead.rules.knowledge import Knowledge


def power_of(known: Knowledge, card: Card) -> tuple[str, int]:
    """Its suit, and how many live cards beat it. Cards of equal power take the same tricks."""
    trick, contract = known.progress.trick, known.contract
    live = [*known.out, *([trick.best] if trick and trick.best != HIDDEN else [])]
    return contract.suit_of(card), sum(contract.beats(other, card) for other in live)


def equal_actions(known: Knowledge, actions: list[Action]) -> list[list[Action]]:
    """The actions in groups, in order. Only cards of equal power and no points share one."""
    if known.progress.phase != "play":
        return [[action] for action in actions]
    groups: dict[object, list[Action]] = {}
    for action in actions:
        card = action.card
        groups.setdefault(card if POINTS[card] else power_of(known, card), []).append(action)
    return list(groups.values())
