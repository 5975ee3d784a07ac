"""Cards and actions as small integers, and sets of them as bit masks.

A card is its index in the deck. A move is a card, or one of the words below; the phase says
what a card means. A bury is a move for each card, and a call with its under card is two.

A mask needs more than 32 bits, which is all that NumPy's default integer has under WebAssembly. So
an array that holds masks, or is shifted into one, is given the type `np.int64`.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sheepshead.rules import cards
from sheepshead.rules.actions import Action

Array: TypeAlias = NDArray[Any]

CARDS = len(cards.DECK)
PASS, PICK, ALONE, CRACK, BLACK_BLITZ, RED_BLITZ = range(CARDS, CARDS + 6)
"""A blitz picks or cracks too."""
MOVES = CARDS + 6
BLITZES = 1 << BLACK_BLITZ | 1 << RED_BLITZ
NO_CARD = CARDS
NOBODY = -1

PICKING, BURYING, CALLING, GOING_UNDER, CRACKING, RECRACKING, PLAYING, OVER = range(8)

_WORDS = {"pass": PASS, "pick": PICK, "alone": ALONE, "crack": CRACK, "recrack": CRACK}


def mask_of(names: Iterable[cards.Card]) -> int:
    """The cards as a bit mask. They must be distinct, and none hidden."""
    return sum(1 << cards.ORDER[name] for name in names)


# Each table by card has one more entry, for NO_CARD.
BIT = np.array([1 << card for card in range(CARDS)] + [0], np.int64)
POINTS = np.array([cards.POINTS[name] for name in cards.DECK] + [0], np.int64)
SUIT = np.array([cards.SUITS.index(cards.SUIT[name]) for name in cards.DECK] + [0], np.int64)
SUIT_CARDS = np.array([mask_of(cards.CARDS_OF[suit]) for suit in cards.SUITS], np.int64)
ALL_CARDS = (1 << CARDS) - 1
TRUMP = int(SUIT_CARDS[0])
BLACK_QUEENS, RED_QUEENS = map(mask_of, cards.QUEENS_OF.values())
QUEENS = BLACK_QUEENS | RED_QUEENS
JACKS = mask_of(["JC", "JS", "JH", "JD"])
FAIL_ACES = mask_of(cards.FAIL_ACES)
FAIL_TENS = mask_of(cards.FAIL_TENS)
JACK_OF_DIAMONDS = cards.ORDER["JD"]
FAIL_SIZE = len(cards.CARDS_OF["clubs"])
FAIL_START = np.array([cards.ORDER[ace] for ace in cards.FAIL_ACES], np.int64)
HIGHER = SUIT_CARDS[SUIT] & (BIT - 1) * (BIT != 0)
"""By card, the higher cards of its suit."""

_HALF = CARDS // 2
_BYTE_POINTS = (np.arange(256)[:, None] >> np.arange(8) & 1) @ POINTS[:CARDS].reshape(4, 8).T
_LOW_POINTS, _HIGH_POINTS = (
    np.add.outer(_BYTE_POINTS[:, low + 1], _BYTE_POINTS[:, low]).ravel().astype(np.uint8)
    for low in (0, 2)
)


def moves_of(action: Action) -> list[int]:
    """The moves that make up an action, in order. A hidden card is left out."""
    if action.blitz:
        return [BLACK_BLITZ if action.blitz == "black" else RED_BLITZ]
    named = [cards.ORDER[card] for card in action.cards if card != cards.HIDDEN]
    return [_WORDS[action.verb]] if action.verb in _WORDS else named


def without_blitz(moves: Array, phase: Array) -> Array:
    """Turns each blitz into the plain pick or crack."""
    return np.where(moves < BLACK_BLITZ, moves, np.where(phase == PICKING, PICK, CRACK))


def count(masks: Array) -> Array:
    """How many bits each mask has."""
    return np.bitwise_count(masks).astype(np.int64)


def points_in(masks: Array) -> Array:
    points: Array = _LOW_POINTS[masks & (1 << _HALF) - 1] + _HIGH_POINTS[masks >> _HALF]
    return points.astype(np.int64)


def unpack(masks: Array, width: int) -> Array:
    """One row of zeros and ones for each mask."""
    octets = masks.astype("<u8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(octets, axis=1, count=width, bitorder="little")


def columns(values: list[Array]) -> Array:
    """Arrays of one length side by side, as bytes."""
    stacked = np.empty((len(values), len(values[0])), np.uint8)
    for index, value in enumerate(values):
        stacked[index] = value
    return stacked.T
