"""What the seat to act knows in some hands of a batch. The network's inputs are made from this."""

import numpy as np

from sheepshead.bots.network.coding import BIT, CARDS, FAIL_START, NOBODY, Array, points_in
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.notes import NOT_PARTNER
from sheepshead.bots.network.rule_flags import SAFE_ON_30
from sheepshead.rules.cards import ALL_POINTS
from sheepshead.rules.scoring import SCHNEIDER, TO_WIN


class Perspective:
    """Each attribute has a row for each of `rows`. Those with a column for each seat start with the
    seat to act, and go to its left."""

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
        self.at = rows[:, None] * batch.seats + self.seats  # indexes a flattened by-seat array
        self.notes = batch.notes.ravel()[self.at]
        self.to_play = (step > 0) & (self.place[:, None] + step < batch.seats)
        self._order_suits()
        self._find_sides()

    def _order_suits(self) -> None:
        """`slot` is each suit's place in the fixed order, with trump first."""
        called_suit = self.batch.called_suit[self.rows]
        first, second, third = (
            (called_suit == suit) << 20
            | (self.led == suit) << 19
            | (self.hand >> start & 63) << 12
            | (self.unseen >> start & 63)
            for suit, start in enumerate(FAIL_START, 1)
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

    def marks_reached(self, index: Array | slice, points: Array | int) -> list[Array]:
        """For each side, whether these further points would escape schneider, win, and give it."""
        ours, theirs = self.ours[index] + points, self.theirs[index] + points
        our_safety, their_safety = self.our_safety[index], self.their_safety[index]
        return [
            *(ours >= our_safety, ours >= self.our_win[index], ours > ALL_POINTS - their_safety),
            *(theirs >= their_safety, theirs >= self.their_win[index]),
            theirs > ALL_POINTS - our_safety,
        ]
