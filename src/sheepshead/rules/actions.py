"""Actions, and their notation: `pick`, `bury AC TS`, `call AH under 7D`, `crack blitz red`."""

import re
from collections.abc import Container, Iterable
from itertools import chain
from typing import Literal, Self, TypeAlias

from sheepshead.rules.cards import (
    DECK,
    HIDDEN,
    QUEENS_OF,
    SYMBOLS_TO_LETTERS,
    Card,
    Colour,
    in_order,
    parse_card,
)
from sheepshead.rules.errors import MalformedInput, quote

Verb: TypeAlias = Literal["pick", "pass", "bury", "call", "alone", "crack", "recrack", "play"]


class Action(str):
    """A verb and its cards. It is also its own notation, as the Python interface promises text."""

    __slots__ = ("blitz", "cards", "verb")
    verb: Verb
    cards: tuple[Card, ...]
    """Those buried or played; or the called card, and then any under card."""
    blitz: Colour | None

    def __new__(cls, verb: Verb, cards: Iterable[Card] = (), blitz: Colour | None = None) -> Self:
        cards = tuple(cards)
        named = f"blitz {blitz}" if blitz else (" under " if verb == "call" else " ").join(cards)
        action = super().__new__(cls, f"{verb} {named}".rstrip())
        action.verb, action.cards, action.blitz = verb, cards, blitz
        return action

    def __reduce__(self) -> tuple[object, ...]:
        return Action, (self.verb, self.cards, self.blitz)

    @property
    def card(self) -> Card:
        return self.cards[0]

    def hiding(self, face_down: Container[Card]) -> "Action":
        """The action with these cards as `??`. A called card stays, even if it is a buried Jack."""
        announced = self.cards[: self.verb == "call"]
        rest = (HIDDEN if card in face_down else card for card in self.cards[len(announced) :])
        return Action(self.verb, (*announced, *rest))


MAX_LENGTH = 200
PICK, PASS, ALONE = Action("pick"), Action("pass"), Action("alone")
CRACK, RECRACK = Action("crack"), Action("recrack")
PLAY = {card: Action("play", [card]) for card in DECK}
BLITZES = {
    plain: tuple(Action(plain.verb, blitz=colour) for colour in QUEENS_OF)
    for plain in (PICK, CRACK)
}
_COMMON: dict[str, Action] = {
    action: action
    for action in (PICK, PASS, ALONE, CRACK, RECRACK, *PLAY.values(), *chain(*BLITZES.values()))
}
_SPLIT_CARD = re.compile(r"\b(10|[789tjqka]) ([cdhs])\b")


def parse_action(text: object, *, hidden_allowed: bool = False) -> Action:
    """Reads an action that may have been typed loosely. Raises `MalformedInput` if it is none. It
    does not ask whether the action is legal."""
    if isinstance(text, Action) and (hidden_allowed or HIDDEN not in text.cards):
        return text
    if not isinstance(text, str) or len(text) > MAX_LENGTH:
        raise MalformedInput(f'An action is a short text such as "play QC", not {quote(text)}.')
    if text in _COMMON:
        return _COMMON[text]

    def card(word: str) -> Card:
        return HIDDEN if hidden_allowed and word == HIDDEN else parse_card(word.upper())

    spaced = " ".join(text.translate(SYMBOLS_TO_LETTERS).lower().replace(",", " ").split())
    match _SPLIT_CARD.sub(r"\1\2", spaced).split():
        case _ if spaced in _COMMON:
            return _COMMON[spaced]
        case ["play", played]:
            return Action("play", [card(played)])
        case ["call", called]:
            return Action("call", [parse_card(called.upper())])
        case ["call", called, "under", under]:
            return Action("call", [parse_card(called.upper()), card(under)])
        case words if "blitz" in words:
            raise MalformedInput(
                f"{quote(text)} is not an action. A blitz looks like pick blitz black, or crack "
                "blitz red."
            )
        case ["bury", *words] if words:
            cards = [card(word) for word in words]
            return Action("bury", cards if HIDDEN in cards else in_order(cards))
    raise MalformedInput(
        f"{quote(text)} is not an action. Actions look like pick, pass, bury AC TS, call AH, "
        "alone or play QC."
    )


def playable_cards(legal: Iterable[Action]) -> list[Card]:
    """The cards of the `play` actions, trump first."""
    return list(in_order(action.card for action in legal if action.verb == "play"))
