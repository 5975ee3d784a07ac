"""The deck: names, suits in play, points and order."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from sheepshead.rules.errors import MalformedInput, quote

Card: TypeAlias = str
Suit: TypeAlias = Literal["trump", "clubs", "spades", "hearts"]

HIDDEN: Card = "??"
FAIL_SUITS: tuple[Suit, ...] = ("clubs", "spades", "hearts")
SUITS: tuple[Suit, ...] = ("trump", *FAIL_SUITS)

CARDS_OF: dict[Suit, tuple[Card, ...]] = {
    "trump": tuple("QC QS QH QD JC JS JH JD AD TD KD 9D 8D 7D".split()),
    "clubs": tuple("AC TC KC 9C 8C 7C".split()),
    "spades": tuple("AS TS KS 9S 8S 7S".split()),
    "hearts": tuple("AH TH KH 9H 8H 7H".split()),
}
"""Each suit in play, from high to low."""

DECK = tuple(card for suit in SUITS for card in CARDS_OF[suit])
ORDER = {card: index for index, card in enumerate(DECK)}
SUIT: dict[Card, Suit] = {card: suit for suit in SUITS for card in CARDS_OF[suit]}
POINTS = {card: {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}.get(card[0], 0) for card in DECK}
ALL_POINTS = sum(POINTS.values())
FAIL_ACES = tuple(CARDS_OF[suit][0] for suit in FAIL_SUITS)
FAIL_TENS = tuple(CARDS_OF[suit][1] for suit in FAIL_SUITS)
Colour: TypeAlias = Literal["black", "red"]
QUEENS_OF: dict[Colour, tuple[Card, ...]] = {"black": ("QC", "QS"), "red": ("QH", "QD")}

RANK_NAMES = {
    "A": "Ace",
    "T": "Ten",
    "K": "King",
    "Q": "Queen",
    "J": "Jack",
    "9": "Nine",
    "8": "Eight",
    "7": "Seven",
}
PRINTED_SUITS = {"C": "clubs", "S": "spades", "H": "hearts", "D": "diamonds"}

# Phones put an invisible variation selector after a suit symbol.
SYMBOLS_TO_LETTERS = str.maketrans("♣♧♠♤♥♡❤♦♢", "CCSSHHHDD", "\ufe0e\ufe0f")


def parse_card(text: object) -> Card:
    """Reads a card as people type it: `qc`, `10♦`. Raises `MalformedInput` if it is none."""
    if isinstance(text, str):
        if text in ORDER:
            return text
        card = "".join(text.translate(SYMBOLS_TO_LETTERS).upper().split()).replace("10", "T")
        if card in ORDER:
            return card
    raise MalformedInput(f"There is no such card as {quote(text)}. Cards look like QC, TD or 7H.")


def card_name(card: Card) -> str:
    return f"{RANK_NAMES[card[0]]} of {PRINTED_SUITS[card[1]]}"


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Trump first, then clubs, spades and hearts, each from high to low."""
    return tuple(sorted(cards, key=ORDER.__getitem__))


def points_in(cards: Iterable[Card]) -> int:
    """The points on show: a hidden card adds nothing."""
    return sum(POINTS.get(card, 0) for card in cards)


def of_suit(cards: Iterable[Card], suit: Suit) -> list[Card]:
    """Those of that suit in play, where Queens, Jacks and diamonds are trump. None may be
    hidden."""
    return [card for card in cards if SUIT[card] == suit]
