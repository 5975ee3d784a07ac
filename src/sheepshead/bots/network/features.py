"""The network's inputs: only what the seat to act knows, as small whole numbers.

Seats are given from that seat's left. The three fail suits are alike, so they are put in a fixed
order (called, led, then by what is held), and the network learns each position once, not six times.
A smaller table is spread over the five seats' inputs. New inputs go at the end of a row, so that
training can start from weights that lack them.
"""

from typing import NamedTuple

import numpy as np

from sheepshead.bots.network.coding import (
    BIT,
    BLACK_BLITZ,
    BLACK_QUEENS,
    BURYING,
    CARDS,
    FAIL_ACES,
    FAIL_TENS,
    JACK_OF_DIAMONDS,
    JACKS,
    MOVES,
    NO_CARD,
    NOBODY,
    PLAYING,
    POINTS,
    QUEENS,
    RED_BLITZ,
    RED_QUEENS,
    SUIT,
    SUIT_CARDS,
    TRUMP,
    Array,
    count,
    points_in,
    unpack,
    without_blitz,
)
from sheepshead.bots.network.engine import (
    BLITZ,
    FIRST_OPTIONS,
    HAS_TRICK,
    NOT_PARTNER,
    NOTE_BITS,
    PARTNER_RECRACKS,
    SAFE_ON_30,
    SCHWANZER,
    Batch,
)
from sheepshead.bots.network.ladders import gauge, ladder
from sheepshead.bots.network.payoff import schwanzer_counts
from sheepshead.rules.cards import ALL_POINTS
from sheepshead.rules.scoring import SCHNEIDER, TO_WIN
from sheepshead.rules.variant import FIVE_HANDED

_FAIL_SIZE = 6
_FAIL_START = np.array([14, 20, 26])
_SEATS = FIVE_HANDED.seats
_SPREAD = {5: np.arange(5), 4: np.array([0, 1, 3, 4]), 3: np.array([0, 2, 4])}
"""By the size of the table, which of the five inputs each seat or place has."""
_SEAT_BITS = NOTE_BITS + 5
_HIGHER = np.array([SUIT_CARDS[SUIT[card]] & (BIT[card] - 1) for card in range(CARDS)] + [0])
_COUNTERS = int(BIT[POINTS >= 10].sum())
_CARD_GAUGE = gauge((1, 2, 3, 4, 5, 6, 8), CARDS)
_POINT_GAUGE = gauge((4, 7, 11, 15, 21, 28, 38), ALL_POINTS)
_HELD, _OUT = np.ogrid[: 1 << _FAIL_SIZE, : 1 << _FAIL_SIZE]
_FAIL_LADDERS = (
    ladder(_HELD, _HELD | _OUT) & 7
    | (_CARD_GAUGE[count(_OUT)] & 7) << 3
    | (_CARD_GAUGE[count(_HELD)] & 3) << 6
)


class Inputs(NamedTuple):
    position: Array
    """A row for each decision."""
    move: Array
    """A row for each move on offer."""
    owner: Array
    """For each move on offer, its decision."""
    code: Array
    """For each move on offer, which move it is."""


def encode(batch: Batch, rows: Array, offered: Array) -> Inputs:
    seat = _Seat(batch, rows)
    owner, code = moves_on_offer(offered)
    return Inputs(seat.position(), seat.moves(owner, code), owner, code)


def moves_on_offer(offered: Array) -> tuple[Array, Array]:
    """`Inputs.owner` and `Inputs.code`."""
    return np.divmod(np.flatnonzero(unpack(offered, MOVES).view(bool)), MOVES)


def _bits(words: Array, width: int) -> Array:
    """The low bits of each column of words, side by side."""
    octets = words.astype("<u4", order="C").view(np.uint8)
    bits = np.unpackbits(octets.ravel(), bitorder="little").reshape(*words.shape, 32)
    return bits[:, :, :width].reshape(len(words), -1)


def _columns(values: list[Array]) -> Array:
    stacked = np.empty((len(values), len(values[0])), np.uint8)
    for index, value in enumerate(values):
        stacked[index] = value
    return stacked.T


def _ladders(hand: Array, unseen: Array) -> Array:
    """In each suit, which of the highest live cards the seat holds, and how many are out."""
    live = hand | unseen
    word: Array = ladder(hand & TRUMP, live & TRUMP) & 0x3FF
    word |= _CARD_GAUGE[count(unseen & TRUMP)] << 10 | (_CARD_GAUGE[count(hand & TRUMP)] & 31) << 17
    held, out = hand >> _FAIL_START[:, None] & 63, unseen >> _FAIL_START[:, None] & 63
    for slot, suit in enumerate(_FAIL_LADDERS[held, out]):
        word |= suit << 22 + 8 * slot
    return word


class _Seat:
    """What the seat to act knows, in each of some rows."""

    def __init__(self, batch: Batch, rows: Array) -> None:
        self.batch, self.rows = batch, rows
        self.me, self.place = batch.turn[rows], batch.place[rows]
        self.hand = batch.hand(rows)
        self.unseen = batch.unseen(rows, self.hand)
        self.following = self.place != 0
        self.led = batch.led[rows] * self.following
        self.best_card = CARDS - (batch.best[rows] + 1) // 2  # NO_CARD, on a lead
        self.picker = batch.picker[rows]
        self.buried = batch.buried[rows] * (self.picker == self.me)
        self.called = BIT[batch.called[rows]]
        step = np.arange(batch.seats)
        self.seats = ((step[:, None] + step) % batch.seats)[self.me]
        self.at = rows[:, None] * batch.seats + self.seats
        self.notes = batch.notes.ravel()[self.at]
        self.to_play = (step > 0) & (self.place[:, None] + step < batch.seats)
        self._order_suits()
        self._find_sides()

    def _order_suits(self) -> None:
        called_suit = self.batch.called_suit[self.rows]
        first, second, third = (
            (called_suit == suit) << 20
            | (self.led == suit) << 19
            | (self.hand >> start & 63) << 12
            | (self.unseen >> start & 63)
            for suit, start in enumerate(_FAIL_START, 1)
        )
        self.slot = np.zeros((len(self.rows), 4), np.int64)
        self.slot[:, 1] = 1 + (second > first) + (third > first)
        self.slot[:, 2] = 1 + (first >= second) + (third > second)
        self.slot[:, 3] = 6 - self.slot[:, 1] - self.slot[:, 2]

    def _find_sides(self) -> None:
        batch, rows = self.batch, self.rows
        self.is_picker = self.seats == self.picker[:, None]
        partner_known = (self.unseen & self.called == 0) | (batch.partner_shown[rows] != 0)
        partner_known &= self.picker != NOBODY
        self.is_partner = (self.seats == batch.partner[rows, None]) & partner_known[:, None]
        picking = self.is_picker | self.is_partner
        defending = ~picking & (partner_known[:, None] | (self.notes & NOT_PARTNER != 0))
        self.picking = picking[:, 0]
        self.friend = np.where(self.picking[:, None], picking, defending)
        self.foe = np.where(self.picking[:, None], defending, picking)
        self.foe[self.picker == NOBODY] = True
        self.friend[self.picker == NOBODY] = False
        self.friend[:, 0], self.foe[:, 0] = True, False
        self.partner_known = partner_known

        self.points = batch.points.ravel()[self.at]
        self.ours = np.einsum("ij,ij->i", self.points, self.friend) + points_in(self.buried)
        self.theirs = np.einsum("ij,ij->i", self.points, self.foe)
        safe = batch.has(rows, SAFE_ON_30)
        self.our_win = TO_WIN - 1 + self.picking
        self.their_win = ALL_POINTS + 1 - self.our_win
        self.our_safety = SCHNEIDER + 1 - (safe & ~self.picking)
        self.their_safety = SCHNEIDER + 1 - (safe & self.picking)

    def _marks(self, index: Array | slice, points: Array | int) -> list[Array]:
        """Which of each side's three marks these points would reach."""
        ours, theirs = self.ours[index] + points, self.theirs[index] + points
        our_safety, their_safety = self.our_safety[index], self.their_safety[index]
        return [
            *(ours >= our_safety, ours >= self.our_win[index], ours > ALL_POINTS - their_safety),
            *(theirs >= their_safety, theirs >= self.their_win[index]),
            theirs > ALL_POINTS - our_safety,
        ]

    def _points_wanted(self) -> Array:
        """How far each side is from its next mark, and how far the trick would leave it."""
        pot = self.batch.pot[self.rows]
        word: Array = (pot >= 10).astype(np.int64)
        for side, (points, safety, win, rout) in enumerate(
            (
                (self.ours, self.our_safety, self.our_win, ALL_POINTS + 1 - self.their_safety),
                (self.theirs, self.their_safety, self.their_win, ALL_POINTS + 1 - self.our_safety),
            )
        ):
            wanted = np.where(points < safety, safety, np.where(points < win, win, rout)) - points
            now, after = (_POINT_GAUGE[np.maximum(0, wanted - more)] for more in (0, pot))
            word |= (now | after << 7) << 1 + 14 * side
        return word

    def _in_suit_order(self, masks: Array) -> Array:
        masks = masks.astype(np.uint32)
        starts = (_FAIL_START[0] + _FAIL_SIZE * (self.slot[:, 1:] - 1)).astype(np.uint32)
        ordered: Array = masks & TRUMP
        for suit, start in enumerate(_FAIL_START.tolist()):
            ordered |= (masks >> start & 63) << starts[:, suit, None]
        return ordered

    def position(self) -> Array:
        batch, rows = self.batch, self.rows
        cards = np.empty((len(rows), _SEATS + 2), np.int64)
        cards[:, :_SEATS] = self._spread(batch.played.ravel()[self.at])
        cards[:, 0] = self.hand
        cards[:, _SEATS] = self.unseen
        cards[:, _SEATS + 1] = batch.table[rows] & batch.seen[rows] | self.buried * (
            batch.phase[rows] < PLAYING
        )
        winning = (self.seats == batch.winner[rows, None]) & self.following[:, None]
        cards = self._in_suit_order(cards)
        return np.concatenate(
            [
                _bits(cards, CARDS),
                _bits(self._spread(self._seat_words(winning)), _SEAT_BITS),
                self._spread(self.points.astype(np.uint8)),
                unpack(self._stage_word(), 33 + FIRST_OPTIONS.bit_length()),
                _columns(self._counts() + self._standing(winning) + self._table()),
                self._shown_queens(),
                unpack(_ladders(cards[:, 0], cards[:, _SEATS]), 46),
                unpack(self._points_wanted(), 29),
            ],
            axis=1,
        )

    def _spread(self, by_seat: Array) -> Array:
        if self.batch.seats == _SEATS:
            return by_seat
        spread = np.zeros((len(by_seat), _SEATS), by_seat.dtype)
        spread[:, _SPREAD[self.batch.seats]] = by_seat
        return spread

    def _extra_tricks(self) -> int:
        return self.batch.variant.hand_size - FIVE_HANDED.hand_size

    def _table(self) -> list[Array]:
        """All are zero at five seats, with no blitz, schwanzer or partner's recrack."""
        batch, rows = self.batch, self.rows
        to_bury = (batch.variant.blind_size - count(self.buried)) * (batch.phase[rows] == BURYING)
        return [
            *(np.full(len(rows), batch.seats == seats) for seats in (3, 4)),
            np.maximum(0, self._extra_tricks() - batch.tricks_done[rows]),
            *(to_bury * (batch.seats == 4) == left for left in (2, 3, 4)),
            *(batch.has(rows, option) for option in (BLITZ, PARTNER_RECRACKS, SCHWANZER)),
            schwanzer_counts(self.hand) * (batch.has(rows, SCHWANZER) & (self.picker == NOBODY)),
            batch.partner_shown[rows],
        ]

    def _shown_queens(self) -> Array:
        shown = self._spread(self.batch.shown.ravel()[self.at])
        return np.hstack([shown & BLACK_QUEENS != 0, shown & RED_QUEENS != 0]).view(np.uint8)

    def _seat_words(self, winning: Array) -> Array:
        words: Array = self.notes & ~0b1110
        for suit in (1, 2, 3):
            words |= (self.notes >> suit & 1) << self.slot[:, suit, None]
        flags = (self.is_picker, self.is_partner, self.friend, self.foe, winning)
        packed = sum(flag.view(np.uint8) << bit for bit, flag in enumerate(flags))
        return words | np.asarray(packed, np.int64) << NOTE_BITS

    def _stage_word(self) -> Array:
        batch, rows = self.batch, self.rows
        led_slot = self.slot[np.arange(len(rows)), self.led]
        word: Array = (
            1 << batch.phase[rows]
            | 1 << 7 + np.maximum(0, batch.tricks_done[rows] - self._extra_tricks())
            | 1 << 13 + _SPREAD[batch.seats][self.place]
            | 1 << 18 + _SPREAD[batch.seats][self.me]
            | self.following << 23 + led_slot
            | 1 << 27 + batch.doubles[rows]
            | (self.called & JACKS & ~(1 << JACK_OF_DIAMONDS)) << 26
            | (batch.options[rows] & FIRST_OPTIONS) << 33
        )
        return word

    def _counts(self) -> list[Array]:
        batch, rows, hand, unseen = self.batch, self.rows, self.hand, self.unseen
        above_best = count(unseen & _HIGHER[self.best_card])
        top_out = unseen & -unseen
        led_cards = SUIT_CARDS[self.led] * self.following
        return [
            *(count(cards & kind) for cards in (hand, unseen) for kind in (TRUMP, QUEENS, JACKS)),
            count(hand & (top_out - 1) & TRUMP),
            count(hand & FAIL_ACES),
            sum(((hand & suit) == 0).view(np.uint8) for suit in SUIT_CARDS[1:]) + 0 * hand,
            points_in(hand),
            points_in(unseen),
            points_in(self.buried),
            count(unseen & led_cards),
            points_in(unseen & led_cards),
            count(hand & led_cards),
            hand & led_cards == 0,
            batch.pot[rows],
            batch.best[rows],
            BIT[self.best_card] & TRUMP != 0,
            above_best,
            self.following & (above_best == 0),
        ]

    def _standing(self, winning: Array) -> list[Array]:
        batch, rows = self.batch, self.rows
        pending = batch.pending[rows] != 0
        has_trick = self.notes & HAS_TRICK != 0
        picker_passed_by = (self.picker != NOBODY) & (self.me < self.picker)

        def seats_that_are(one: Array, other: Array) -> Array:
            return np.asarray(np.einsum("ij,ij->i", one.view(np.uint8), other.view(np.uint8)))

        return [
            self.picker == NOBODY,
            picker_passed_by,
            self.picking,
            self.partner_known,
            self.partner_known & (batch.partner[rows] == self.picker),
            self.called & batch.seen[rows] != 0,
            self.called & FAIL_ACES != 0,
            self.called & FAIL_TENS != 0,
            self.called & JACKS != 0,
            batch.under[rows] != 0,
            pending,
            pending & self.following & (self.led == batch.called_suit[rows]),
            *(seats_that_are(who, winning) for who in (self.friend, self.foe, self.is_picker)),
            *(seats_that_are(who, self.to_play) for who in (self.friend, self.foe, self.is_picker)),
            *(seats_that_are(who, has_trick) > 0 for who in (self.friend, self.foe)),
            self.ours,
            self.theirs,
            *self._marks(slice(None), 0),
        ]

    def moves(self, owner: Array, code: Array) -> Array:
        batch, rows = self.batch, self.rows[owner]
        card = np.minimum(code, NO_CARD)
        bit, points = BIT[card], POINTS[card]
        hand, unseen, following = self.hand[owner], self.unseen[owner], self.following[owner]
        suit = batch.suit_of(rows, card)
        of_suit = SUIT_CARDS[suit]
        wins = following & (batch.rank(rows, card, self.led[owner]) > batch.best[rows])
        higher_out, suit_out = count(unseen & _HIGHER[card]), count(unseen & of_suit)
        held_of_suit = count(hand & of_suit)
        plain = without_blitz(code, batch.phase[rows])
        ordered = plain + _FAIL_SIZE * (self.slot[owner, SUIT[card]] - SUIT[card])
        voids = (self.notes * (self.to_play & ~self.friend)).T
        trumpers = np.bitwise_or.reduce(voids * (1 - (voids & 1)))
        described = [
            *(wins, following & ~wins, following & (suit != self.led[owner])),
            *(higher_out, higher_out == 0, higher_out == 1, higher_out == 2),
            *(suit_out, suit_out == 0, points_in(unseen & of_suit)),
            *(held_of_suit, held_of_suit == 1, count(hand & _HIGHER[card])),
            hand & of_suit < 2 * bit,
            unseen & of_suit < bit,
            *(points, points >= 10, suit == 0),
            suit == batch.called_suit[rows],
            bit & batch.pending[rows] != 0,
            bit & self.called[owner] != 0,
            bit & batch.under[rows] != 0,
            trumpers[owner] >> suit & 1,
            count(self.buried[owner] & of_suit),
            *self._marks(owner, batch.pot[rows] + points),
            *(code == BLACK_BLITZ, code == RED_BLITZ),
            *self._what_is_kept(owner, card, of_suit),
        ]
        return np.concatenate([unpack(1 << ordered, BLACK_BLITZ), _columns(described)], axis=1)

    def _what_is_kept(self, owner: Array, card: Array, of_suit: Array) -> list[Array]:
        """How the rest of the hand stands without the card."""
        bit, unseen = BIT[card], self.unseen[owner]
        kept, out = self.hand[owner] & ~bit, unseen & of_suit
        lower = kept & of_suit & -bit
        next_lower, best_kept = lower & -lower, kept & of_suit & -(kept & of_suit)
        best_trump = kept & TRUMP & -(kept & TRUMP)
        above_trump = count(unseen & TRUMP & best_trump - 1)
        above_kept, between = count(out & best_kept - 1), count(out & next_lower - 1 & -bit)
        best_card = self.best_card[owner]
        return [
            *(above_trump, (best_trump != 0) & (above_trump == 0), above_trump == 1),
            *(above_kept, (best_kept != 0) & (above_kept == 0)),
            *(between, (lower != 0) & (between == 0)),
            lower & _HIGHER[best_card] != 0,
            count(unseen & _HIGHER[best_card] & of_suit & -bit),
            points_in(kept & of_suit),
            kept & of_suit & _COUNTERS != 0,
            count(out & _COUNTERS),
        ]
