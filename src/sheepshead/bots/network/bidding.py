"""The rules before the first lead, over arrays of hands: pick, bury, call and crack."""

import numpy as np

from sheepshead.bots.network.batch_state import BatchState
from sheepshead.bots.network.coding import (
    ALONE,
    BIT,
    BLACK_BLITZ,
    BLACK_QUEENS,
    BURYING,
    CALLING,
    CRACK,
    CRACKING,
    FAIL_ACES,
    GOING_UNDER,
    JACK_OF_DIAMONDS,
    JACKS,
    NO_CARD,
    OVER,
    PASS,
    PICK,
    PICKING,
    PLAYING,
    RECRACKING,
    RED_BLITZ,
    RED_QUEENS,
    SUIT,
    SUIT_CARDS,
    Array,
    count,
)
from sheepshead.bots.network.notes import CRACKED, NOT_PARTNER
from sheepshead.bots.network.rule_flags import (
    BLITZ,
    CALLED_ACE,
    CRACKS,
    DOUBLER,
    JACK_CHOICE,
    PARTNER_RECRACKS,
    SCHWANZER,
    STUCK,
    UNDER,
)


def legal_bids(batch: BatchState, rows: Array) -> Array:
    """A mask of the legal moves in each row. The rows must be in one phase, before the play."""
    phase, hand = batch.phase[rows[0]], batch.hand(rows)
    if phase == PICKING:
        stuck = batch.has(rows, STUCK) & (batch.turn[rows] == batch.dealer)
        return 1 << PICK | _offer(PASS, ~stuck) | _blitzes(batch, rows, hand)
    if phase == CALLING:
        return _legal_calls(batch, rows, hand) | 1 << ALONE
    is_partner = batch.partner[rows] == batch.turn[rows]
    if phase == CRACKING:
        return np.where(is_partner, 0, 1 << CRACK | _blitzes(batch, rows, hand)) | 1 << PASS
    if phase == RECRACKING:
        return _offer(CRACK, is_partner | (batch.picker[rows] == batch.turn[rows])) | 1 << PASS
    return hand


def _offer(move: int, allowed: Array) -> Array:
    """A mask with the move's bit where it is allowed, in 64 bits on any machine."""
    return allowed.astype(np.int64) << move


def _blitzes(batch: BatchState, rows: Array, hand: Array) -> Array:
    black, red = (hand & queens == queens for queens in (BLACK_QUEENS, RED_QUEENS))
    return (_offer(BLACK_BLITZ, black) | _offer(RED_BLITZ, red & ~black)) * batch.has(rows, BLITZ)


def callable_aces(held: Array, eight: Array) -> Array:
    """The fail Aces that a picker lacks, in the suits that it holds."""
    aces = np.zeros_like(held)
    for suit in SUIT_CARDS[1:]:
        aces |= (FAIL_ACES & ~eight & suit) * (held & suit != 0)
    return aces


def _legal_calls(batch: BatchState, rows: Array, hand: Array) -> Array:
    eight = hand | batch.buried[rows]
    lacking = FAIL_ACES & ~eight
    ordinary, was_possible = callable_aces(hand, eight), callable_aces(eight, eight)
    tens = ((hand & FAIL_ACES) << 1 & ~eight) * (lacking == 0)
    special = (lacking * (was_possible == 0) | tens) * batch.has(rows, UNDER)

    jack = 1 << JACK_OF_DIAMONDS
    free_jacks = JACKS & ~eight
    next_up = (1 << np.frexp(free_jacks)[1].astype(np.int64)) >> 1
    return np.where(batch.has(rows, CALLED_ACE), ordinary | special, jack | next_up)


def bid(batch: BatchState, rows: Array, moves: Array) -> None:
    """Makes one move, taken to be legal, in each row. The rows must be in one phase."""
    phase = batch.phase[rows[0]]
    if phase == PICKING:
        _show_queens(batch, rows, moves)
        _pick(batch, rows[moves != PASS])
        _pass(batch, rows[moves == PASS])
    elif phase == BURYING:
        _bury(batch, rows, moves)
    elif phase == CALLING:
        _call(batch, rows, np.where(moves == ALONE, NO_CARD, moves))
    elif phase == GOING_UNDER:
        batch.under[rows] = BIT[moves]
        batch.pending[rows] |= BIT[moves]
        _ask_next_to_crack(batch, rows)
    elif phase == CRACKING:
        _show_queens(batch, rows, moves)
        _crack(batch, rows[moves != PASS])
        _ask_next_to_crack(batch, rows[moves == PASS])
    else:
        _recrack(batch, rows[moves == CRACK])
        _ask_next_to_recrack(batch, rows[moves == PASS])


def _show_queens(batch: BatchState, rows: Array, moves: Array) -> None:
    queens = BLACK_QUEENS * (moves == BLACK_BLITZ) | RED_QUEENS * (moves == RED_BLITZ)
    batch.shown[rows, batch.turn[rows]] = queens


def _pick(batch: BatchState, rows: Array) -> None:
    if not len(rows):
        return
    batch.picker[rows] = batch.turn[rows]
    batch.held[rows, batch.turn[rows]] |= batch.blind[rows]
    batch.phase[rows] = BURYING


def _pass(batch: BatchState, rows: Array) -> None:
    if not len(rows):
        return
    all_passed = rows[batch.turn[rows] == batch.dealer]
    batch.turn[rows] = (batch.turn[rows] + 1) % batch.seats
    batch.phase[all_passed] = np.where(batch.has(all_passed, DOUBLER | SCHWANZER), OVER, PLAYING)


def _bury(batch: BatchState, rows: Array, cards: Array) -> None:
    batch.held[rows, batch.turn[rows]] ^= BIT[cards]
    batch.buried[rows] |= BIT[cards]
    rows = rows[count(batch.buried[rows]) == batch.variant.blind_size]
    batch.phase[rows] = CALLING
    no_choice = rows[~batch.has(rows, CALLED_ACE | JACK_CHOICE)]
    called = JACK_OF_DIAMONDS if batch.variant.has_partner else NO_CARD
    _call(batch, no_choice, np.full(len(no_choice), called))


def _call(batch: BatchState, rows: Array, called: Array) -> None:
    if not len(rows):
        return
    bit, suit = BIT[called], SUIT[called]
    holds = batch.held[rows] & bit[:, None] != 0
    batch.partner[rows] = np.where(holds.any(axis=1), holds.argmax(axis=1), batch.picker[rows])
    batch.called[rows], batch.called_suit[rows] = called, suit
    cards = SUIT_CARDS[suit] * (suit != 0)
    batch.pending[rows] = cards
    batch.bound[rows] = cards & (bit | FAIL_ACES)
    batch.outranked[rows] = cards & FAIL_ACES & ~bit
    goes_under = (cards != 0) & (batch.hand(rows) & cards == 0)
    batch.phase[rows[goes_under]] = GOING_UNDER
    _ask_next_to_crack(batch, rows[~goes_under])


def _ask_next_to_crack(batch: BatchState, rows: Array) -> None:
    asking = batch.has(rows, CRACKS) & (batch.turn[rows] != batch.dealer)
    batch.phase[rows] = np.where(asking, CRACKING, PLAYING)
    batch.turn[rows] = (batch.turn[rows] + 1) * asking


def _crack(batch: BatchState, rows: Array) -> None:
    batch.notes[rows, batch.turn[rows]] |= CRACKED | NOT_PARTNER
    batch.doubles[rows], batch.cracker[rows] = 1, batch.turn[rows]
    batch.phase[rows], batch.turn[rows] = RECRACKING, batch.picker[rows]


def _recrack(batch: BatchState, rows: Array) -> None:
    by_partner = rows[batch.turn[rows] != batch.picker[rows]]
    batch.partner[by_partner], batch.partner_shown[by_partner] = batch.turn[by_partner], 1
    batch.doubles[rows], batch.phase[rows], batch.turn[rows] = 2, PLAYING, 0


def _ask_next_to_recrack(batch: BatchState, rows: Array) -> None:
    seat = (batch.turn[rows] + 1) % batch.seats
    seat = (seat + (seat == batch.cracker[rows])) % batch.seats
    has_partner = batch.has(rows, PARTNER_RECRACKS) & (batch.called[rows] != NO_CARD)
    asking = has_partner & (seat != batch.picker[rows])
    batch.phase[rows], batch.turn[rows] = np.where(asking, RECRACKING, PLAYING), seat * asking
