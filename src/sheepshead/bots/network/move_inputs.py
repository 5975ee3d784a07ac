"""The network's inputs that describe each move on offer."""

import numpy as np

from sheepshead.bots.network.coding import (
    BIT,
    BLACK_BLITZ,
    FAIL_SIZE,
    HIGHER,
    NO_CARD,
    POINTS,
    RED_BLITZ,
    SUIT,
    SUIT_CARDS,
    TRUMP,
    Array,
    columns,
    count,
    points_in,
    unpack,
    without_blitz,
)
from sheepshead.bots.network.perspective import Perspective

_COUNTERS = int(BIT[POINTS >= 10].sum())
"""The Aces and Tens."""


def move_inputs(seat: Perspective, owner: Array, code: Array) -> Array:
    """A row of bytes for each move on offer. `owner` is its decision, and `code` the move."""
    batch, rows = seat.batch, seat.rows[owner]
    card = np.minimum(code, NO_CARD)
    bit, points = BIT[card], POINTS[card]
    hand, unseen, following = seat.hand[owner], seat.unseen[owner], seat.following[owner]
    suit = batch.suit_of(rows, card)
    of_suit = SUIT_CARDS[suit]
    wins = following & (batch.rank(rows, card, seat.led[owner]) > batch.best[rows])
    higher_out, suit_out = count(unseen & HIGHER[card]), count(unseen & of_suit)
    held_of_suit = count(hand & of_suit)
    plain = without_blitz(code, batch.phase[rows])
    ordered = plain + FAIL_SIZE * (seat.slot[owner, SUIT[card]] - SUIT[card])
    voids = (seat.notes * (seat.to_play & ~seat.friend)).T
    trumpers = np.bitwise_or.reduce(voids * (1 - (voids & 1)))
    described = [
        *(wins, following & ~wins, following & (suit != seat.led[owner])),
        *(higher_out, higher_out == 0, higher_out == 1, higher_out == 2),
        *(suit_out, suit_out == 0, points_in(unseen & of_suit)),
        *(held_of_suit, held_of_suit == 1, count(hand & HIGHER[card])),
        hand & of_suit < 2 * bit,
        unseen & of_suit < bit,
        *(points, points >= 10, suit == 0),
        suit == batch.called_suit[rows],
        bit & batch.pending[rows] != 0,
        bit & seat.called[owner] != 0,
        bit & batch.under[rows] != 0,
        trumpers[owner] >> suit & 1,
        count(seat.buried[owner] & of_suit),
        *seat.marks_reached(owner, batch.pot[rows] + points),
        *(code == BLACK_BLITZ, code == RED_BLITZ),
        *_what_is_kept(seat, owner, card, of_suit),
    ]
    return np.concatenate([unpack(1 << ordered, BLACK_BLITZ), columns(described)], axis=1)


def _what_is_kept(seat: Perspective, owner: Array, card: Array, of_suit: Array) -> list[Array]:
    """How the rest of the hand stands without the card."""
    bit, unseen = BIT[card], seat.unseen[owner]
    kept, out = seat.hand[owner] & ~bit, unseen & of_suit
    lower = kept & of_suit & -bit
    next_lower, best_kept = lower & -lower, kept & of_suit & -(kept & of_suit)
    best_trump = kept & TRUMP & -(kept & TRUMP)
    above_trump = count(unseen & TRUMP & best_trump - 1)
    above_kept, between = count(out & best_kept - 1), count(out & next_lower - 1 & -bit)
    best_card = seat.best_card[owner]
    return [
        *(above_trump, (best_trump != 0) & (above_trump == 0), above_trump == 1),
        *(above_kept, (best_kept != 0) & (above_kept == 0)),
        *(between, (lower != 0) & (between == 0)),
        lower & HIGHER[best_card] != 0,
        count(unseen & HIGHER[best_card] & of_suit & -bit),
        points_in(kept & of_suit),
        kept & of_suit & _COUNTERS != 0,
        count(out & _COUNTERS),
    ]
