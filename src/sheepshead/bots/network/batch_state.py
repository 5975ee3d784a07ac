"""Many hands at once, as arrays. `engine` moves them on.

Seats count from the dealer's left, so the dealer is always the last seat. All the hands of a batch
have the same number of seats.
"""

from collections.abc import Sequence
from copy import copy
from typing import Self

import numpy as np

from sheepshead.bots.network.coding import (
    ALL_CARDS,
    BIT,
    CARDS,
    NO_CARD,
    NOBODY,
    OVER,
    PICKING,
    SUIT,
    SUIT_CARDS,
    Array,
)
from sheepshead.rules.variant import FIVE_HANDED, VARIANTS, Variant


class BatchState:
    """Every attribute is an array of 64-bit integers, with one row for each hand. A set of cards is
    a bit mask. `rows` says which hands a method is about."""

    def __init__(self, options: Array | int, held: Array, blind: Array) -> None:
        size, seats = held.shape

        def column(value: Array | int = 0) -> Array:
            return np.full(size, value, np.int64)

        self.options = column(options)
        self.held = held.astype(np.int64)
        self.blind = column(blind)
        self.phase = column(PICKING)
        self.turn = column()
        self.picker = column(NOBODY)
        self.buried = column()
        self.doubles = column()  # by cracks and recracks
        self.cracker = column(NOBODY)
        self.partner_shown = column()
        self.shown = np.zeros((size, seats), np.int64)  # the Queens of a blitz

        # The contract.
        self.called = column(NO_CARD)
        self.called_suit = column()
        self.partner = column(NOBODY)  # the picker, when alone
        self.under = column()  # as a mask
        self.bound = column()  # see `rules.contract.Contract`
        self.outranked = column()
        self.pending = column()  # the called suit's cards, until it has been led

        # The trick on the table.
        self.place = column()  # how many cards have been played to it
        self.led = column()
        self.table = column()  # its cards
        self.best = column()  # the rank of the winning card
        self.winner = column()
        self.pot = column()  # its points

        # The tricks before it. Points leave out the under card's, which are not public.
        self.tricks_done = column()
        self.first_winner = column()  # who took the first trick
        self.under_winner = column()  # who took the under card
        self.points = np.zeros((size, seats), np.int64)
        self.played = np.zeros((size, seats), np.int64)
        self.seen = column()  # every card that has been played face up
        self.notes = np.zeros((size, seats), np.int64)

    @classmethod
    def deal(
        cls,
        options: Array | int,
        size: int,
        rng: np.random.Generator,
        variant: Variant = FIVE_HANDED,
    ) -> Self:
        """`size` random deals."""
        deck = BIT[rng.random((size, CARDS)).argsort(axis=1)]
        held = deck[:, : -variant.blind_size].reshape(size, variant.seats, -1).sum(axis=2)
        return cls(options, held, deck[:, -variant.blind_size :].sum(axis=1))

    @classmethod
    def join(cls, batches: Sequence[Self]) -> Self:
        """A copy of all their hands, in order."""
        joined = copy(batches[0])
        for name in vars(joined):
            setattr(joined, name, np.concatenate([getattr(batch, name) for batch in batches]))
        return joined

    def __len__(self) -> int:
        return len(self.phase)

    @property
    def seats(self) -> int:
        return int(self.held.shape[1])

    @property
    def dealer(self) -> int:
        return self.seats - 1

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.seats]

    @property
    def doublings(self) -> Array:
        """How many times each hand has been doubled, by cracks and blitzes."""
        doublings: Array = self.doubles + (self.shown != 0).sum(axis=1)
        return doublings

    def take(self, rows: Array) -> Self:
        """A copy of these hands, which may repeat."""
        taken = copy(self)
        for name, values in vars(self).items():
            setattr(taken, name, values[rows])
        return taken

    def due(self) -> Array:
        """The unfinished hands that are in the earliest phase; none when all are over."""
        return np.flatnonzero(self.phase == min(self.phase.min(), OVER - 1))

    def has(self, rows: Array, option: int) -> Array:
        """Whether each hand is played with any of these `rule_flags`."""
        found: Array = self.options[rows] & option != 0
        return found

    def hand(self, rows: Array) -> Array:
        """The cards of the seat to act."""
        cards: Array = self.held.ravel()[rows * self.seats + self.turn[rows]]
        return cards

    def suit_cards(self, rows: Array, suit: Array) -> Array:
        """The cards that count as that suit. An under card counts as the called one."""
        under = self.under[rows]
        cards: Array = SUIT_CARDS[suit] & ~under | under * (suit == self.called_suit[rows])
        return cards

    def suit_of(self, rows: Array, card: Array) -> Array:
        return np.where(BIT[card] & self.under[rows], self.called_suit[rows], SUIT[card])

    def rank(self, rows: Array, card: Array, led: Array) -> Array:
        """Orders the cards that could take a trick, higher winning. The rest are 0."""
        bit, suit = BIT[card], SUIT[card]
        rank = 2 * (CARDS - card) - 3 * (bit & self.outranked[rows] != 0)
        ranks: Array = rank * (((suit == 0) | (suit == led)) & (bit & self.under[rows] == 0))
        return ranks

    def unseen(self, rows: Array, hand: Array) -> Array:
        """The cards that the seat to act has not seen."""
        own = (self.buried[rows] | self.under[rows]) * (self.turn[rows] == self.picker[rows])
        cards: Array = ALL_CARDS & ~(hand | own | self.seen[rows])
        return cards
