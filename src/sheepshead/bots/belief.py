"""Where the unseen cards probably lie: random deals, weighted by how well each explains the others'
passes, pick, call and play."""

from math import comb
from typing import NamedTuple

import numpy as np

from sheepshead.bots import bidding_evidence, sampling
from sheepshead.bots.batch.coding import (
    BURYING,
    CALLING,
    CARDS,
    FAIL_ACES,
    GOING_UNDER,
    MOVES,
    PICKING,
    PLAYING,
    SUIT_CARDS,
    Array,
    count,
    mask_of,
    moves_of,
    unpack,
)
from sheepshead.bots.batch.engine import Batch, options_of
from sheepshead.bots.batch.policy import Scorer, logits_for, sensible, softmax
from sheepshead.rules.cards import HIDDEN, SUITS
from sheepshead.rules.knowledge import Knowledge

DRAWN_PER_KEPT, REPLAYED_PER_KEPT = 20, 4
SOFTENING = 2.0
"""Divides the network's logits: other players do not share all its tastes."""
ODD_PLAY, ODD_BURY = 0.12, 0.03
"""How often someone does a thing that the network would not."""
_UNSEEN = -1
"""In a script, a move made face down."""
_WAYS = np.array([[max(1, comb(n, k)) for k in range(4)] for n in range(9)])


class Belief(NamedTuple):
    deals: Batch
    """Each at the point where this seat must act."""
    weights: Array
    """They add up to 1."""


def form(known: Knowledge, network: Scorer, kept: int, rng: np.random.Generator) -> Belief | None:
    """Draws many deals, and thins them to `kept` as the evidence comes in. None if none fits."""
    return _replayed(known, network, DRAWN_PER_KEPT * kept, kept, rng)


def any_deal(known: Knowledge, rng: np.random.Generator) -> Batch | None:
    """One deal that fits the view: enough to ask the network what this seat should do."""
    belief = _replayed(known, None, 16, 1, rng) or _replayed(known, None, 2000, 50, rng)
    return belief.deals.take(np.array([0])) if belief else None


def _replayed(
    known: Knowledge, network: Scorer | None, drawn: int, kept: int, rng: np.random.Generator
) -> Belief | None:
    draws = sampling.draw(known, drawn, rng)
    if draws is None:
        return None
    weights = np.exp(draws.log_weights) * bidding_evidence.likelihood(known, draws)
    if not weights.any():
        return None
    rows, weights = _thinned(weights, REPLAYED_PER_KEPT * kept, rng)
    by_place = np.roll(draws.hands[rows], -known.view.dealer - 1, axis=1)
    batch = Batch(options_of(known.rules), by_place, draws.blind[rows])
    replay = _Replay(known, batch, weights, network, rng)
    for seat, action in known.view.history:
        for move in moves_of(action.replace(f" {HIDDEN}", "")) + [_UNSEEN] * action.count(HIDDEN):
            replay.follow(seat, move)
            if not len(replay.batch):
                return None
    rows, weights = _thinned(replay.weights, kept, rng)
    return Belief(replay.batch.take(rows), weights)


def _thinned(weights: Array, size: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """About `size` rows, and their new weights. Heavy rows all stay. Light ones stay by lot, and
    stand in for those that do not."""
    rows = np.flatnonzero(weights)
    weights = weights[rows] / weights.sum()
    if len(rows) > size:
        tails = np.sort(weights).cumsum()[::-1][:size]
        bar = (tails / (size - np.arange(size))).min()
        lots = np.floor(np.minimum(weights / bar, 1).cumsum() + rng.random())
        stays = np.diff(lots, prepend=0) > 0
        rows, weights = rows[stays], np.maximum(weights[stays], bar)
    return rows, weights / weights.sum()


class _Replay:
    """Plays the history through on each deal. With no network, it only drops misfits."""

    def __init__(
        self,
        known: Knowledge,
        batch: Batch,
        weights: Array,
        network: Scorer | None,
        rng: np.random.Generator,
    ) -> None:
        self.batch, self.weights = batch, weights
        self._known, self._network, self._rng = known, network, rng

    def follow(self, seat: int, move: int) -> None:
        phase, rows = self.batch.phase[0], np.arange(len(self.batch))
        moves = self._choose_unseen(rows) if move == _UNSEEN else np.full(len(rows), move)
        fits = (self.batch.legal(rows) >> moves & 1 == 1) & (self.weights > 0)
        self._keep(fits)
        rows = np.arange(len(self.batch))
        if not len(rows):
            return
        if self._network and seat != self._known.seat and move != _UNSEEN and phase != PICKING:
            self.weights = self.weights * self._likelihood(self._network, rows, move)
        self.batch.step(rows, moves[fits])
        if phase == CALLING:
            self._keep((self.batch.phase == GOING_UNDER) == bool(self._known.contract.under))

    def _keep(self, fits: Array) -> None:
        if not fits.all():
            self.batch, self.weights = self.batch.take(np.flatnonzero(fits)), self.weights[fits]

    def _likelihood(self, network: Scorer, rows: Array, move: int) -> Array:
        by_habit = self._habits(network)[:, move]
        return np.asarray((1 - ODD_PLAY) * by_habit + ODD_PLAY / count(self.batch.legal(rows)))

    def _habits(self, network: Scorer) -> Array:
        """The chance of each move in each deal. Deals that look alike to the mover share one."""
        batch = self.batch
        own = batch.hand(np.arange(len(batch)))
        if batch.turn[0] == batch.picker[0]:
            # Two masks of 32 cards fill the key. The under card is in the hand, or was.
            own = own | (batch.buried | batch.under) << CARDS
        _, distinct, alike = np.unique(own, return_index=True, return_inverse=True)
        logits = logits_for(network, batch, distinct, sensible(batch, distinct))
        return np.asarray(softmax(logits / SOFTENING)[alike])

    def _choose_unseen(self, rows: Array) -> Array:
        """The network makes the picker's face-down choices, among those that fit the later play."""
        batch = self.batch
        if batch.phase[0] == PLAYING:
            return count(batch.under - 1)
        hand = batch.hand(rows)
        chances = unpack(hand, MOVES) / count(hand)[:, None]
        if self._network:
            chances = (1 - ODD_BURY) * self._habits(self._network) + ODD_BURY * chances
        allowed, ways = self._may_go_face_down(hand)
        totals = (chances * unpack(allowed, MOVES)).cumsum(axis=1)
        # The draw came upon these eight cards once for each way of laying some face down.
        self.weights = self.weights * totals[:, -1] / (1 if batch.buried[0] else ways)
        return np.asarray((totals > self._rng.random((len(rows), 1)) * totals[:, -1:]).argmax(1))

    def _may_go_face_down(self, hand: Array) -> tuple[Array, Array]:
        known, contract, picker = self._known, self._known.contract, self._known.picker
        assert picker is not None
        free = hand & ~mask_of(c for seat, c in known.plays() if seat == picker and c != HIDDEN)
        must_go = free & int(SUIT_CARDS[[SUITS.index(suit) for suit in known.voids[picker]]].sum())
        slots = bool(contract.under) + known.rules.blind_size - count(self.batch.buried)
        ways = _WAYS[count(free & ~must_go), np.maximum(slots - count(must_go), 0)]
        if self.batch.phase[0] == BURYING and contract.suit and not contract.under:
            hold_cards = hand & SUIT_CARDS[SUITS.index(contract.suit)]
            hold_cards &= FAIL_ACES if contract.outranked else hold_cards
            free &= ~(hold_cards * (count(hold_cards) == 1))
        return np.where(count(must_go) >= slots, must_go & free, free), ways
