"""Actions in notation: `pick`, `bury AC TS`, `call AH under 7D`, `play QC`."""

import re
from collections.abc import Iterable

from sheepshead.rules.cards import (
    DECK,
    HIDDEN,
    SYMBOLS_TO_LETTERS,
    Card,
    in_order,
    parse_card,
)
from sheepshead.rules.errors import MalformedInput, quote

MAX_LENGTH = 200
PLAY = {card: f"play {card}" for card in DECK}
_BARE = ("pick", "pass", "alone", "crack", "recrack")
_ALREADY_NEAT = frozenset((*_BARE, *PLAY.values()))
_SPLIT_CARD = re.compile(r"\b(10|[789tjqka]) ([cdhs])\b")


def parse_action(text: object, *, hidden_allowed: bool = False) -> str:
    """The output form of an action that may have been typed loosely."""
    if not isinstance(text, str) or len(text) > MAX_LENGTH:
        raise MalformedInput(f'An action is a short text such as "play QC", not {quote(text)}.')
    if text in _ALREADY_NEAT:
        return text

    def card(word: str) -> Card:
        return HIDDEN if hidden_allowed and word == HIDDEN else parse_card(word.upper())

    spaced = " ".join(text.translate(SYMBOLS_TO_LETTERS).lower().replace(",", " ").split())
    match _SPLIT_CARD.sub(r"\1\2", spaced).split():
        case [verb] if verb in _BARE:
            return verb
        case ["play", played]:
            return f"play {card(played)}"
        case ["call", called]:
            return f"call {parse_card(called.upper())}"
        case ["call", called, "under", under]:
            return f"call {parse_card(called.upper())} under {card(under)}"
        case ["bury", *words] if words:
            cards = [card(word) for word in words]
            return " ".join(["bury", *(cards if HIDDEN in cards else in_order(cards))])
    raise MalformedInput(
        f"{quote(text)} is not an action. Actions look like pick, pass, bury AC TS, call AH, "
        "alone or play QC."
    )


def cards_in(action: str) -> list[Card]:
    """The cards that an action in output form names, in order."""
    return [word for word in action.split()[1:] if word != "under"]


def playable_cards(legal: Iterable[str]) -> list[Card]:
    """The cards of the `play` actions, trump first."""
    return list(in_order(action[-2:] for action in legal if action.startswith("play")))
