"""The rules over arrays of hands. The tests hold it to `rules`, move for move.

Seats count from the dealer's left, so the dealer is always the last seat. All the hands of a batch
have the same number of seats.
"""

from collections.abc import Sequence
from copy import copy
from typing import Self

import numpy as np

from sheepshead.bots.network.coding import (
    ALL_CARDS,
    ALONE,
    BIT,
    BLACK_BLITZ,
    BLACK_QUEENS,
    BURYING,
    CALLING,
    CARDS,
    CRACK,
    CRACKING,
    FAIL_ACES,
    GOING_UNDER,
    JACK_OF_DIAMONDS,
    JACKS,
    NO_CARD,
    NOBODY,
    OVER,
    PASS,
    PICK,
    PICKING,
    PLAYING,
    POINTS,
    RECRACKING,
    RED_BLITZ,
    RED_QUEENS,
    SUIT,
    SUIT_CARDS,
    Array,
    count,
)
from sheepshead.rules.options import Rules
from sheepshead.rules.variant import FIVE_HANDED, VARIANTS, Variant

(
    CALLED_ACE,
    BUMP,
    SAFE_ON_30,
    PICKER_PAYS,
    BLIND_LAST,
    STUCK,
    DOUBLER,
    JACK_CHOICE,
    UNDER,
    CRACKS,
    BLITZ,
    PARTNER_RECRACKS,
    SCHWANZER,
) = (1 << bit for bit in range(13))
FIRST_OPTIONS = BLITZ - 1
"""The networks read these as one word."""

# What the table has seen a seat do, as bits. The lowest four are the suits it has not followed.
(LED_TRUMP, LED_CALLED, LED_FAIL, FED_PICKER, FED_OTHER, STARVED_PICKER, BEAT_PICKER) = (
    1 << bit for bit in range(4, 11)
)
NOT_PARTNER, CRACKED, HAS_TRICK = (1 << bit for bit in range(11, 14))
NOTE_BITS = 14


def options_of(rules: Rules) -> int:
    called_ace, has_partner = rules.partner_in_play == "called-ace", rules.variant.has_partner
    return (
        CALLED_ACE * called_ace
        | BUMP * rules.bump
        | SAFE_ON_30 * rules.safe_on_30
        | PICKER_PAYS * (rules.picker_pays and has_partner)
        | BLIND_LAST * (rules.leaster_blind == "last")
        | STUCK * (rules.all_pass == "dealer-picks")
        | DOUBLER * (rules.all_pass == "doubler")
        | JACK_CHOICE * (rules.jack_choice and rules.partner_in_play == "jack-of-diamonds")
        | UNDER * (rules.under and called_ace)
        | CRACKS * rules.crack
        | BLITZ * rules.blitz
        | PARTNER_RECRACKS * (rules.partner_recrack and has_partner)
        | SCHWANZER * (rules.all_pass == "schwanzer")
    )


def callable_aces(held: Array, eight: Array) -> Array:
    """The fail Aces that a picker lacks, in the suits that it holds."""
    aces = np.zeros_like(held)
    for suit in SUIT_CARDS[1:]:
        aces |= (FAIL_ACES & ~eight & suit) * (held & suit != 0)
    return aces


class Batch:
    """Every attribute is an array with one row for each hand. Methods that take `rows` need them
    all to be in the same phase."""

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
        self.under = column()
        self.bound = column()
        self.outranked = column()
        self.pending = column()  # the called suit's cards, until it has been led

        # The trick on the table.
        self.place = column()
        self.led = column()
        self.table = column()
        self.best = column()  # the rank of the winning card
        self.winner = column()
        self.pot = column()

        # The tricks before it. Points leave out the under card's, which are not public.
        self.tricks_done = column()
        self.first_winner = column()
        self.under_winner = column()
        self.points = np.zeros((size, seats), np.int64)
        self.played = np.zeros((size, seats), np.int64)
        self.seen = column()
        self.notes = np.zeros((size, seats), np.int64)

    @classmethod
    def deal(
        cls,
        options: Array | int,
        size: int,
        rng: np.random.Generator,
        variant: Variant = FIVE_HANDED,
    ) -> Self:
        deck = BIT[rng.random((size, CARDS)).argsort(axis=1)]
        held = deck[:, : -variant.blind_size].reshape(size, variant.seats, -1).sum(axis=2)
        return cls(options, held, deck[:, -variant.blind_size :].sum(axis=1))

    @classmethod
    def join(cls, batches: Sequence[Self]) -> Self:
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
        found: Array = self.options[rows] & option != 0
        return found

    def hand(self, rows: Array) -> Array:
        """The cards of the seat to act."""
        cards: Array = self.held.ravel()[rows * self.seats + self.turn[rows]]
        return cards

    def suit_cards(self, rows: Array, suit: Array) -> Array:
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

    def legal(self, rows: Array) -> Array:
        """A mask of moves for each row."""
        phase, hand = self.phase[rows[0]], self.hand(rows)
        if phase == PLAYING:
            return self._legal_cards(rows, hand)
        if phase == PICKING:
            stuck = self.has(rows, STUCK) & (self.turn[rows] == self.dealer)
            return np.where(stuck, 1 << PICK, 1 << PICK | 1 << PASS) | self._blitzes(rows, hand)
        if phase == CALLING:
            return self._legal_calls(rows, hand) | 1 << ALONE
        is_partner = self.partner[rows] == self.turn[rows]
        if phase == CRACKING:
            return np.where(is_partner, 0, 1 << CRACK | self._blitzes(rows, hand)) | 1 << PASS
        if phase == RECRACKING:
            may = is_partner | (self.picker[rows] == self.turn[rows])
            return np.where(may, 1 << CRACK | 1 << PASS, 1 << PASS)
        return hand

    def _blitzes(self, rows: Array, hand: Array) -> Array:
        black, red = (hand & queens == queens for queens in (BLACK_QUEENS, RED_QUEENS))
        moves: Array = np.where(black, 1 << BLACK_BLITZ, red << RED_BLITZ) * self.has(rows, BLITZ)
        return moves

    def _legal_calls(self, rows: Array, hand: Array) -> Array:
        eight = hand | self.buried[rows]
        lacking = FAIL_ACES & ~eight
        ordinary, was_possible = callable_aces(hand, eight), callable_aces(eight, eight)
        tens = ((hand & FAIL_ACES) << 1 & ~eight) * (lacking == 0)
        special = (lacking * (was_possible == 0) | tens) * self.has(rows, UNDER)

        jack = 1 << JACK_OF_DIAMONDS
        free_jacks = JACKS & ~eight
        next_up = (1 << np.frexp(free_jacks)[1].astype(np.int64)) >> 1
        return np.where(self.has(rows, CALLED_ACE), ordinary | special, jack | next_up)

    def _legal_cards(self, rows: Array, hand: Array) -> Array:
        leading = self.place[rows] == 0
        following = hand & self.suit_cards(rows, self.led[rows]) * ~leading
        legal = np.where(following, following, hand)

        of_called = hand & self.pending[rows]
        bound = of_called & self.bound[rows]
        is_hold_card = (self.turn[rows] == self.picker[rows]) & (of_called & (of_called - 1) == 0)
        must_keep = np.where(bound, bound, of_called * is_hold_card)
        must_yield = (of_called ^ bound) * (bound != 0)
        legal &= ~np.where(leading | (following != 0), must_yield, must_keep)
        return np.where(legal, legal, hand)

    def step(self, rows: Array, moves: Array) -> None:
        """Makes one move, taken to be legal, in each row."""
        phase = self.phase[rows[0]]
        if phase == PLAYING:
            self._play(rows, moves)
        elif phase == PICKING:
            self._show_queens(rows, moves)
            self._pick(rows[moves != PASS])
            self._pass(rows[moves == PASS])
        elif phase == BURYING:
            self._bury(rows, moves)
        elif phase == CALLING:
            self._call(rows, np.where(moves == ALONE, NO_CARD, moves))
        elif phase == GOING_UNDER:
            self.under[rows] = BIT[moves]
            self.pending[rows] |= BIT[moves]
            self._ask_next_to_crack(rows)
        elif phase == CRACKING:
            self._show_queens(rows, moves)
            self._crack(rows[moves != PASS])
            self._ask_next_to_crack(rows[moves == PASS])
        else:
            self._recrack(rows[moves == CRACK])
            self._ask_next_to_recrack(rows[moves == PASS])

    def _show_queens(self, rows: Array, moves: Array) -> None:
        queens = BLACK_QUEENS * (moves == BLACK_BLITZ) | RED_QUEENS * (moves == RED_BLITZ)
        self.shown[rows, self.turn[rows]] = queens

    def _pick(self, rows: Array) -> None:
        if not len(rows):
            return
        self.picker[rows] = self.turn[rows]
        self.held[rows, self.turn[rows]] |= self.blind[rows]
        self.phase[rows] = BURYING

    def _pass(self, rows: Array) -> None:
        if not len(rows):
            return
        all_passed = rows[self.turn[rows] == self.dealer]
        self.turn[rows] = (self.turn[rows] + 1) % self.seats
        self.phase[all_passed] = np.where(self.has(all_passed, DOUBLER | SCHWANZER), OVER, PLAYING)

    def _bury(self, rows: Array, cards: Array) -> None:
        self.held[rows, self.turn[rows]] ^= BIT[cards]
        self.buried[rows] |= BIT[cards]
        rows = rows[count(self.buried[rows]) == self.variant.blind_size]
        self.phase[rows] = CALLING
        no_choice = rows[~self.has(rows, CALLED_ACE | JACK_CHOICE)]
        called = JACK_OF_DIAMONDS if self.variant.has_partner else NO_CARD
        self._call(no_choice, np.full(len(no_choice), called))

    def _call(self, rows: Array, called: Array) -> None:
        if not len(rows):
            return
        bit, suit = BIT[called], SUIT[called]
        holds = self.held[rows] & bit[:, None] != 0
        self.partner[rows] = np.where(holds.any(axis=1), holds.argmax(axis=1), self.picker[rows])
        self.called[rows], self.called_suit[rows] = called, suit
        cards = SUIT_CARDS[suit] * (suit != 0)
        self.pending[rows] = cards
        self.bound[rows] = cards & (bit | FAIL_ACES)
        self.outranked[rows] = cards & FAIL_ACES & ~bit
        goes_under = (cards != 0) & (self.hand(rows) & cards == 0)
        self.phase[rows[goes_under]] = GOING_UNDER
        self._ask_next_to_crack(rows[~goes_under])

    def _ask_next_to_crack(self, rows: Array) -> None:
        asking = self.has(rows, CRACKS) & (self.turn[rows] != self.dealer)
        self.phase[rows] = np.where(asking, CRACKING, PLAYING)
        self.turn[rows] = (self.turn[rows] + 1) * asking

    def _crack(self, rows: Array) -> None:
        self.notes[rows, self.turn[rows]] |= CRACKED | NOT_PARTNER
        self.doubles[rows], self.cracker[rows] = 1, self.turn[rows]
        self.phase[rows], self.turn[rows] = RECRACKING, self.picker[rows]

    def _recrack(self, rows: Array) -> None:
        by_partner = rows[self.turn[rows] != self.picker[rows]]
        self.partner[by_partner], self.partner_shown[by_partner] = self.turn[by_partner], 1
        self.doubles[rows], self.phase[rows], self.turn[rows] = 2, PLAYING, 0

    def _ask_next_to_recrack(self, rows: Array) -> None:
        seat = (self.turn[rows] + 1) % self.seats
        seat = (seat + (seat == self.cracker[rows])) % self.seats
        has_partner = self.has(rows, PARTNER_RECRACKS) & (self.called[rows] != NO_CARD)
        asking = has_partner & (seat != self.picker[rows])
        self.phase[rows], self.turn[rows] = np.where(asking, RECRACKING, PLAYING), seat * asking

    def _play(self, rows: Array, card: Array) -> None:
        seat, place, bit = self.turn[rows], self.place[rows], BIT[card]
        at = rows * self.seats + seat
        shown = bit & ~self.under[rows]
        points = POINTS[card] * (shown != 0)
        suit, leading = self.suit_of(rows, card), place == 0
        led = np.where(leading, suit, self.led[rows])
        rank = self.rank(rows, card, led)
        wins = leading | (rank > self.best[rows])

        self.notes.ravel()[at] |= self._notes_on(rows, suit, led, wins, points)
        self.held.ravel()[at] ^= bit
        self.played.ravel()[at] |= shown
        self.seen[rows] |= shown
        self.table[rows] |= bit
        self.pot[rows] += points
        self.led[rows] = led
        self.best[rows[wins]] = rank[wins]
        self.winner[rows[wins]] = seat[wins]
        self.place[rows] = place + 1
        self.turn[rows] = np.where(seat == self.dealer, 0, seat + 1)
        self._gather_trick(rows[place == self.seats - 1])

    def _notes_on(self, rows: Array, suit: Array, led: Array, wins: Array, points: Array) -> Array:
        on_the_call = (led == self.called_suit[rows]) & (self.pending[rows] != 0)
        lead = np.where(suit == 0, LED_TRUMP, np.where(on_the_call, LED_CALLED, LED_FAIL))
        picker_winning = self.winner[rows] == self.picker[rows]
        under_picker = np.where(points >= 10, FED_PICKER, STARVED_PICKER * (points == 0))
        follow = np.where(
            wins,
            BEAT_PICKER * picker_winning,
            np.where(picker_winning, under_picker, FED_OTHER * (points >= 10)),
        )
        void = (suit != led) << led
        not_partner = on_the_call | ((void == 1) & (self.called_suit[rows] == 0))
        notes: Array = np.where(self.place[rows], follow, lead) | void | NOT_PARTNER * not_partner
        return notes

    def _gather_trick(self, rows: Array) -> None:
        if not len(rows):
            return
        winner, done = self.winner[rows], self.tricks_done[rows]
        self.points[rows, winner] += self.pot[rows]
        self.notes[rows, winner] |= HAS_TRICK
        self.first_winner[rows] += winner * (done == 0)
        self.under_winner[rows] += winner * (self.table[rows] & self.under[rows] != 0)
        self.pending[rows] *= self.led[rows] != self.called_suit[rows]
        self.tricks_done[rows] = done + 1
        self.turn[rows] = winner
        self.place[rows] = self.table[rows] = self.pot[rows] = self.best[rows] = 0
        self.phase[rows[done == self.variant.hand_size - 1]] = OVER

    def unseen(self, rows: Array, hand: Array) -> Array:
        """The cards that the seat to act has not seen."""
        own = (self.buried[rows] | self.under[rows]) * (self.turn[rows] == self.picker[rows])
        cards: Array = ALL_CARDS & ~(hand | own | self.seen[rows])
        return cards
