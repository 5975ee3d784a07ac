"""A small network that reads a seat's moves, and says which cards it is likely to hold.

It steers the drawing of deals. In a search their weights undo its leanings, so its errors mostly
waste draws. With no search, the last two tricks are played on its word. It knows the five-seat game
alone.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from sheepshead.bots.network.coding import (
    BIT,
    BLACK_BLITZ,
    BURYING,
    CARDS,
    GOING_UNDER,
    NO_CARD,
    NOBODY,
    PLAYING,
    Array,
    unpack,
    without_blitz,
)
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.policy_network import Layers, relu, stored
from sheepshead.bots.network.positions import history
from sheepshead.bots.network.rule_flags import FIRST_OPTIONS
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.variant import FIVE_HANDED

SEATS = FIVE_HANDED.seats
WORD = 64
_FACE_DOWN = BLACK_BLITZ
"""It takes a blitz for a plain pick or crack, which leaves this code free."""
_POT_MARKS = np.array([4, 10, 14, 20, 25, 31])


class CardReader(Layers):
    def __call__(self, moves: Array, movers: Array, seats: Array) -> Array:
        """For each position and seat, log leanings for each card in its hand, and then for each
        laid face down by it. Takes `describe_moves` of the histories, who made each (counting on
        through all the positions' seats), and `describe_seats` at their ends."""
        tells = relu(self.layer("tell", relu(self.layer("move", bits(moves)))))
        said = np.zeros((len(seats) * SEATS, tells.shape[1]), np.float32)
        order = np.argsort(movers, kind="stable")
        speakers, firsts = np.unique(movers[order], return_index=True)
        said[speakers] = np.add.reduceat(tells[order], firsts)
        described = bits(seats).reshape(len(said), -1)
        hidden = relu(self.layer("reading", said) + self.layer("seat", described))
        return self.layer("leaning", hidden).reshape(-1, SEATS, 2, CARDS)


def read(seats: Sequence[Knowledge]) -> Array:
    """The shipped reader's leanings, for seats to act at tables of five."""
    now, past = history(seats)
    before = Batch.join([now.take(np.arange(0)), *(step.before for step in past)])
    none = [np.zeros(0, np.int64)]
    rows, made = (np.concatenate(none + [step[part] for step in past]) for part in (0, 2))
    return shipped()(
        describe_moves(before, np.arange(len(made)), made),
        rows * SEATS + before.turn,
        describe_seats(now, np.arange(len(now))),
    )


@cache
def shipped() -> CardReader:
    return CardReader(stored("card_reader.npz"))


def bits(words: Array) -> Array:
    shape = (*words.shape[:-1], words.shape[-1] * WORD)
    return unpack(words.ravel(), WORD).reshape(shape).astype(np.float32)


def describe_moves(batch: Batch, rows: Array, moves: Array) -> Array:
    """Three words for each move that is about to be made, of what the whole table sees."""
    phase, seat, place = batch.phase[rows], batch.turn[rows], batch.place[rows]
    picker, winner, best = batch.picker[rows], batch.winner[rows], batch.best[rows]
    is_under = (phase == PLAYING) & (BIT[np.minimum(moves, NO_CARD)] & batch.under[rows] != 0)
    hidden = (phase == BURYING) | (phase == GOING_UNDER) | is_under
    shown = np.where(hidden, _FACE_DOWN, without_blitz(moves, phase)).astype(np.int64)
    partner = np.where(BIT[batch.called[rows]] & batch.seen[rows], batch.partner[rows], NOBODY)
    following = place != 0
    facts = (
        *(picker == NOBODY, partner == NOBODY, batch.called[rows] == NO_CARD),
        *(seat == picker, seat == partner, batch.pending[rows] != 0),
        *(following & (winner == who) for who in (picker, partner)),
        *((who != NOBODY) & ((who - seat) % SEATS + place < SEATS) for who in (picker, partner)),
    )
    move = 1 << shown | 1 << 37 + phase | 1 << 44 + place | 1 << 49 + batch.tricks_done[rows]
    move |= 1 << 55 + seat
    trick = BIT[np.where(best, CARDS - (best + 1) // 2, NO_CARD)]
    trick |= following << 32 + batch.led[rows] | 1 << 36 + batch.called_suit[rows]
    trick |= np.stack(facts, axis=1) @ (1 << 40 + np.arange(len(facts), dtype=np.int64))
    trick |= (batch.options[rows] & FIRST_OPTIONS) << 50
    pot = (1 << np.searchsorted(_POT_MARKS, batch.pot[rows], side="right").astype(np.int64)) - 1
    return np.stack([move, trick, batch.seen[rows] | pot << CARDS], axis=1)


def describe_seats(batch: Batch, rows: Array) -> Array:
    """Two words for each seat, as the seat to act sees it."""
    seat = np.arange(SEATS, dtype=np.int64)
    role = 1 << seat | 1 << 6 + batch.picker[rows, None] | (seat == batch.picker[rows, None]) << 11
    role |= batch.notes[rows] << 12
    unseen = batch.unseen(rows, batch.hand(rows))
    cards = unseen | BIT[batch.called[rows]] << CARDS
    return np.stack([batch.played[rows] | role << CARDS, cards[:, None] | 0 * seat], axis=2)
