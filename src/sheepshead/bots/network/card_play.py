"""The rules of the tricks, over arrays of hands. `training/native/hand.h` has them again in C."""

import numpy as np

from sheepshead.bots.network.batch_state import BatchState
from sheepshead.bots.network.coding import BIT, OVER, POINTS, Array
from sheepshead.bots.network.notes import (
    BEAT_PICKER,
    FED_OTHER,
    FED_PICKER,
    HAS_TRICK,
    LED_CALLED,
    LED_FAIL,
    LED_TRUMP,
    NOT_PARTNER,
    STARVED_PICKER,
)


def legal_cards(batch: BatchState, rows: Array) -> Array:
    """A mask of the cards that the seat to act may play, in each row."""
    hand, leading = batch.hand(rows), batch.place[rows] == 0
    following = hand & batch.suit_cards(rows, batch.led[rows]) * ~leading
    legal = np.where(following, following, hand)

    of_called = hand & batch.pending[rows]
    bound = of_called & batch.bound[rows]
    is_hold_card = (batch.turn[rows] == batch.picker[rows]) & (of_called & (of_called - 1) == 0)
    must_keep = np.where(bound, bound, of_called * is_hold_card)
    must_yield = (of_called ^ bound) * (bound != 0)
    legal &= ~np.where(leading | (following != 0), must_yield, must_keep)
    return np.where(legal, legal, hand)


def play(batch: BatchState, rows: Array, card: Array) -> None:
    """Plays one card, taken to be legal, in each row, and gathers any trick that it ends."""
    seat, place, bit = batch.turn[rows], batch.place[rows], BIT[card]
    at = rows * batch.seats + seat
    shown = bit & ~batch.under[rows]
    points = POINTS[card] * (shown != 0)
    suit, leading = batch.suit_of(rows, card), place == 0
    led = np.where(leading, suit, batch.led[rows])
    rank = batch.rank(rows, card, led)
    wins = leading | (rank > batch.best[rows])

    batch.notes.ravel()[at] |= _notes_on(batch, rows, suit, led, wins, points)
    batch.held.ravel()[at] ^= bit
    batch.played.ravel()[at] |= shown
    batch.seen[rows] |= shown
    batch.table[rows] |= bit
    batch.pot[rows] += points
    batch.led[rows] = led
    batch.best[rows[wins]] = rank[wins]
    batch.winner[rows[wins]] = seat[wins]
    batch.place[rows] = place + 1
    batch.turn[rows] = np.where(seat == batch.dealer, 0, seat + 1)
    _gather_trick(batch, rows[place == batch.seats - 1])


def _notes_on(
    batch: BatchState, rows: Array, suit: Array, led: Array, wins: Array, points: Array
) -> Array:
    on_the_call = (led == batch.called_suit[rows]) & (batch.pending[rows] != 0)
    lead = np.where(suit == 0, LED_TRUMP, np.where(on_the_call, LED_CALLED, LED_FAIL))
    picker_winning = batch.winner[rows] == batch.picker[rows]
    under_picker = np.where(points >= 10, FED_PICKER, STARVED_PICKER * (points == 0))
    follow = np.where(
        wins,
        BEAT_PICKER * picker_winning,
        np.where(picker_winning, under_picker, FED_OTHER * (points >= 10)),
    )
    void = (suit != led) << led
    not_partner = on_the_call | ((void == 1) & (batch.called_suit[rows] == 0))
    notes: Array = np.where(batch.place[rows], follow, lead) | void | NOT_PARTNER * not_partner
    return notes


def _gather_trick(batch: BatchState, rows: Array) -> None:
    if not len(rows):
        return
    winner, done = batch.winner[rows], batch.tricks_done[rows]
    batch.points[rows, winner] += batch.pot[rows]
    batch.notes[rows, winner] |= HAS_TRICK
    batch.first_winner[rows] += winner * (done == 0)
    batch.under_winner[rows] += winner * (batch.table[rows] & batch.under[rows] != 0)
    batch.pending[rows] *= batch.led[rows] != batch.called_suit[rows]
    batch.tricks_done[rows] = done + 1
    batch.turn[rows] = winner
    batch.place[rows] = batch.table[rows] = batch.pot[rows] = batch.best[rows] = 0
    batch.phase[rows[done == batch.variant.hand_size - 1]] = OVER
