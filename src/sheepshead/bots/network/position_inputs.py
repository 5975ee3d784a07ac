"""The network's inputs that describe a position. A smaller table is spread over five seats."""

import numpy as np

from sheepshead.bots.network.coding import (
    BIT,
    BLACK_QUEENS,
    BURYING,
    CARDS,
    FAIL_ACES,
    FAIL_SIZE,
    FAIL_START,
    FAIL_TENS,
    HIGHER,
    JACK_OF_DIAMONDS,
    JACKS,
    NOBODY,
    PLAYING,
    QUEENS,
    RED_QUEENS,
    SUIT_CARDS,
    TRUMP,
    Array,
    columns,
    count,
    points_in,
    unpack,
)
from sheepshead.bots.network.ladders import gauge, ladder
from sheepshead.bots.network.notes import HAS_TRICK, NOTE_BITS
from sheepshead.bots.network.payoff import schwanzer_counts
from sheepshead.bots.network.perspective import Perspective
from sheepshead.bots.network.rule_flags import BLITZ, FIRST_OPTIONS, PARTNER_RECRACKS, SCHWANZER
from sheepshead.rules.cards import ALL_POINTS
from sheepshead.rules.variant import FIVE_HANDED

_SEATS = FIVE_HANDED.seats
_SPREAD = {5: np.arange(5), 4: np.array([0, 1, 3, 4]), 3: np.array([0, 2, 4])}
"""By the size of the table, which of the five inputs each seat or place has."""
_SEAT_BITS = NOTE_BITS + 5
_CARD_GAUGE = gauge((1, 2, 3, 4, 5, 6, 8), CARDS)
_POINT_GAUGE = gauge((4, 7, 11, 15, 21, 28, 38), ALL_POINTS)
_HELD, _OUT = np.ogrid[: 1 << FAIL_SIZE, : 1 << FAIL_SIZE]
_FAIL_LADDERS = (
    ladder(_HELD, _HELD | _OUT) & 7
    | (_CARD_GAUGE[count(_OUT)] & 7) << 3
    | (_CARD_GAUGE[count(_HELD)] & 3) << 6
)


def position_inputs(seat: Perspective) -> Array:
    """A row of bytes for each decision."""
    batch, rows = seat.batch, seat.rows
    cards = np.empty((len(rows), _SEATS + 2), np.int64)
    cards[:, :_SEATS] = _spread(seat, batch.played.ravel()[seat.at])
    cards[:, 0] = seat.hand
    cards[:, _SEATS] = seat.unseen
    cards[:, _SEATS + 1] = batch.table[rows] & batch.seen[rows] | seat.buried * (
        batch.phase[rows] < PLAYING
    )
    winning = (seat.seats == batch.winner[rows, None]) & seat.following[:, None]
    cards = _in_suit_order(seat, cards)
    return np.concatenate(
        [
            _bits(cards, CARDS),
            _bits(_spread(seat, _seat_words(seat, winning)), _SEAT_BITS),
            _spread(seat, seat.points.astype(np.uint8)),
            unpack(_stage_word(seat), 33 + FIRST_OPTIONS.bit_length()),
            columns(_counts(seat) + _standing(seat, winning) + _table(seat)),
            _shown_queens(seat),
            unpack(_ladders(cards[:, 0], cards[:, _SEATS]), 46),
            unpack(_points_wanted(seat), 29),
        ],
        axis=1,
    )


def _points_wanted(seat: Perspective) -> Array:
    """How far each side is from its next mark, and how far the trick would leave it."""
    pot = seat.batch.pot[seat.rows]
    word: Array = (pot >= 10).astype(np.int64)
    for side, (points, safety, win, rout) in enumerate(
        (
            (seat.ours, seat.our_safety, seat.our_win, ALL_POINTS + 1 - seat.their_safety),
            (seat.theirs, seat.their_safety, seat.their_win, ALL_POINTS + 1 - seat.our_safety),
        )
    ):
        wanted = np.where(points < safety, safety, np.where(points < win, win, rout)) - points
        now, after = (_POINT_GAUGE[np.maximum(0, wanted - more)] for more in (0, pot))
        word |= (now | after << 7) << 1 + 14 * side
    return word


def _in_suit_order(seat: Perspective, masks: Array) -> Array:
    masks = masks.astype(np.uint32)
    starts = (FAIL_START[0] + FAIL_SIZE * (seat.slot[:, 1:] - 1)).astype(np.uint32)
    ordered: Array = masks & TRUMP
    for suit, start in enumerate(FAIL_START.tolist()):
        ordered |= (masks >> start & 63) << starts[:, suit, None]
    return ordered


def _spread(seat: Perspective, by_seat: Array) -> Array:
    if seat.batch.seats == _SEATS:
        return by_seat
    spread = np.zeros((len(by_seat), _SEATS), by_seat.dtype)
    spread[:, _SPREAD[seat.batch.seats]] = by_seat
    return spread


def _extra_tricks(seat: Perspective) -> int:
    return seat.batch.variant.hand_size - FIVE_HANDED.hand_size


def _table(seat: Perspective) -> list[Array]:
    """All are zero at five seats, with no blitz, schwanzer or partner's recrack."""
    batch, rows = seat.batch, seat.rows
    to_bury = (batch.variant.blind_size - count(seat.buried)) * (batch.phase[rows] == BURYING)
    return [
        *(np.full(len(rows), batch.seats == seats) for seats in (3, 4)),
        np.maximum(0, _extra_tricks(seat) - batch.tricks_done[rows]),
        *(to_bury * (batch.seats == 4) == left for left in (2, 3, 4)),
        *(batch.has(rows, option) for option in (BLITZ, PARTNER_RECRACKS, SCHWANZER)),
        schwanzer_counts(seat.hand) * (batch.has(rows, SCHWANZER) & (seat.picker == NOBODY)),
        batch.partner_shown[rows],
    ]


def _shown_queens(seat: Perspective) -> Array:
    shown = _spread(seat, seat.batch.shown.ravel()[seat.at])
    return np.hstack([shown & BLACK_QUEENS != 0, shown & RED_QUEENS != 0]).view(np.uint8)


def _seat_words(seat: Perspective, winning: Array) -> Array:
    words: Array = seat.notes & ~0b1110
    for suit in (1, 2, 3):
        words |= (seat.notes >> suit & 1) << seat.slot[:, suit, None]
    flags = (seat.is_picker, seat.is_partner, seat.friend, seat.foe, winning)
    packed = sum(flag.view(np.uint8) << bit for bit, flag in enumerate(flags))
    return words | np.asarray(packed, np.int64) << NOTE_BITS


def _stage_word(seat: Perspective) -> Array:
    batch, rows = seat.batch, seat.rows
    led_slot = seat.slot[np.arange(len(rows)), seat.led]
    word: Array = (
        1 << batch.phase[rows]
        | 1 << 7 + np.maximum(0, batch.tricks_done[rows] - _extra_tricks(seat))
        | 1 << 13 + _SPREAD[batch.seats][seat.place]
        | 1 << 18 + _SPREAD[batch.seats][seat.me]
        | seat.following << 23 + led_slot
        | 1 << 27 + batch.doubles[rows]
        | (seat.called & JACKS & ~(1 << JACK_OF_DIAMONDS)) << 26
        | (batch.options[rows] & FIRST_OPTIONS) << 33
    )
    return word


def _counts(seat: Perspective) -> list[Array]:
    batch, rows, hand, unseen = seat.batch, seat.rows, seat.hand, seat.unseen
    above_best = count(unseen & HIGHER[seat.best_card])
    top_out = unseen & -unseen
    led_cards = SUIT_CARDS[seat.led] * seat.following
    return [
        *(count(cards & kind) for cards in (hand, unseen) for kind in (TRUMP, QUEENS, JACKS)),
        count(hand & (top_out - 1) & TRUMP),
        count(hand & FAIL_ACES),
        sum(((hand & suit) == 0).view(np.uint8) for suit in SUIT_CARDS[1:]) + 0 * hand,
        points_in(hand),
        points_in(unseen),
        points_in(seat.buried),
        count(unseen & led_cards),
        points_in(unseen & led_cards),
        count(hand & led_cards),
        hand & led_cards == 0,
        batch.pot[rows],
        batch.best[rows],
        BIT[seat.best_card] & TRUMP != 0,
        above_best,
        seat.following & (above_best == 0),
    ]


def _standing(seat: Perspective, winning: Array) -> list[Array]:
    batch, rows = seat.batch, seat.rows
    pending = batch.pending[rows] != 0
    has_trick = seat.notes & HAS_TRICK != 0
    picker_passed_by = (seat.picker != NOBODY) & (seat.me < seat.picker)

    def seats_that_are(one: Array, other: Array) -> Array:
        return np.asarray(np.einsum("ij,ij->i", one.view(np.uint8), other.view(np.uint8)))

    return [
        seat.picker == NOBODY,
        picker_passed_by,
        seat.picking,
        seat.partner_known,
        seat.partner_known & (batch.partner[rows] == seat.picker),
        seat.called & batch.seen[rows] != 0,
        seat.called & FAIL_ACES != 0,
        seat.called & FAIL_TENS != 0,
        seat.called & JACKS != 0,
        batch.under[rows] != 0,
        pending,
        pending & seat.following & (seat.led == batch.called_suit[rows]),
        *(seats_that_are(who, winning) for who in (seat.friend, seat.foe, seat.is_picker)),
        *(seats_that_are(who, seat.to_play) for who in (seat.friend, seat.foe, seat.is_picker)),
        *(seats_that_are(who, has_trick) > 0 for who in (seat.friend, seat.foe)),
        seat.ours,
        seat.theirs,
        *seat.marks_reached(slice(None), 0),
    ]


def _bits(words: Array, width: int) -> Array:
    """The low bits of each column of words, side by side."""
    octets = words.astype("<u4", order="C").view(np.uint8)
    bits = np.unpackbits(octets.ravel(), bitorder="little").reshape(*words.shape, 32)
    return bits[:, :, :width].reshape(len(words), -1)


def _ladders(hand: Array, unseen: Array) -> Array:
    """In each suit, which of the highest live cards the seat holds, and how many are out."""
    live = hand | unseen
    word: Array = ladder(hand & TRUMP, live & TRUMP) & 0x3FF
    word |= _CARD_GAUGE[count(unseen & TRUMP)] << 10 | (_CARD_GAUGE[count(hand & TRUMP)] & 31) << 17
    held, out = hand >> FAIL_START[:, None] & 63, unseen >> FAIL_START[:, None] & 63
    for slot, suit in enumerate(_FAIL_LADDERS[held, out]):
        word |= suit << 22 + 8 * slot
    return word
