"""Learning by paired playouts.

At each decision, other moves are tried on the very same deal and played out. The luck of the deal
cancels from the differences in score, so no critic is needed.
"""

from typing import NamedTuple

import numpy as np

from sheepshead.bots.book.lines import TAUGHT_SHARE
from sheepshead.bots.network.coding import BIT, NO_CARD, PLAYING, POINTS, SUIT, Array, count
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.features import moves_on_offer
from training import book, rewards
from training.lineup import Lineup
from training.samples import Samples

CLOSE, LEAST_TRIED = 2.2, 0.05
"""A move this many logits behind the best is tried half the time, and none less than this often."""
TELLING, LEAST_KEPT = 0.4, 0.2
"""In game points. Most decisions change little, and a share of those can speak for the rest."""
WEIGHT, WORTH = range(2)
"""The columns of the targets. A move that was not tried has no weight."""


class Decisions(NamedTuple):
    """The choices that the learner's seats had. Each has a row."""

    positions: Batch
    deals: Array
    offered: Array
    logits: Array
    made: Array

    def only(self, chosen: Array) -> "Decisions":
        rows = np.flatnonzero(chosen)
        return Decisions(self.positions.take(rows), *(column[rows] for column in self[1:]))


def play(lineup: Lineup, batch: Batch) -> Decisions:
    turns = []
    while len(rows := batch.due()):
        offered, logits, moves = lineup.decide(batch, rows, rows)
        own = (count(offered) > 1) & (lineup.sitting[rows, batch.turn[rows]] == 0)
        turns.append((batch.take(rows[own]), rows[own], offered[own], logits[own], moves[own]))
        batch.step(rows, moves)
    positions, *columns = zip(*turns, strict=True)
    return Decisions(Batch.join(positions), *map(np.concatenate, columns))


def explore(lineup: Lineup, batch: Batch, rng: np.random.Generator) -> Samples:
    """Plays the batch, and finds what some of the moves not made would have led to."""
    return try_moves(lineup, batch, play(lineup, batch), rng)


def try_moves(
    lineup: Lineup,
    finished: Batch,
    decisions: Decisions,
    rng: np.random.Generator,
    close: float = CLOSE,
    taught: float = TAUGHT_SHARE,
) -> Samples:
    """`finished` is the batch in which `play` met these decisions. `taught` is the share of the
    book's margins that a move pays."""
    positions, deals, offered, logits, made = decisions
    owner, code = moves_on_offer(offered)
    behind = logits.max(axis=1)[owner] - logits[owner, code]
    tried = rng.random(len(code)) < np.maximum(LEAST_TRIED, 1 / (1 + (behind / close) ** 2))
    as_made = _come_to_the_same(positions, owner, code, made[owner])

    every = np.arange(len(deals))
    played = rewards.outcomes(finished.take(deals), positions.turn, positions, every)
    worth, others = played[owner], np.flatnonzero(tried & ~as_made)
    worth[others] = _tried_out(lineup, decisions, owner[others], code[others])

    known, swings = tried | as_made, rewards.swings(positions)
    first = np.flatnonzero(np.diff(owner, prepend=-1))
    change = np.maximum.reduceat(np.abs(worth - played[owner]), first)
    chance = np.clip(change / swings / TELLING, LEAST_KEPT, 1)
    kept = (rng.random(len(chance)) < chance) & (np.bincount(owner, known) > 1)
    targets = np.stack([known / (chance * swings)[owner], worth], axis=1, dtype=np.float32)
    rows, targets = np.flatnonzero(kept), targets[kept[owner]]
    if taught:
        targets[:, WORTH] -= taught * book.margins(positions, rows, offered[rows])
    return Samples.at(positions, rows, offered[rows], targets)


def _tried_out(lineup: Lineup, decisions: Decisions, rows: Array, moves: Array) -> Array:
    branches = decisions.positions.take(rows)
    phases, seats = branches.phase.copy(), branches.turn.copy()
    for phase in np.unique(phases):
        branches.step(np.flatnonzero(phases == phase), moves[phases == phase])
    lineup.play_out(branches, decisions.deals[rows])
    return rewards.outcomes(branches, seats, decisions.positions, rows)


def _come_to_the_same(batch: Batch, rows: Array, move: Array, other: Array) -> Array:
    """The same move, or plays of one suit and worth with no live card between them."""
    every = np.arange(len(batch))
    live = batch.unseen(every, batch.hand(every)) | batch.table
    one, two = np.minimum(move, NO_CARD), np.minimum(other, NO_CARD)
    between = np.abs(BIT[one] - BIT[two]) & live[rows]
    special = (BIT[one] | BIT[two]) & (batch.under | BIT[batch.called])[rows]
    alike = (SUIT[one] == SUIT[two]) & (POINTS[one] == POINTS[two]) & (between | special == 0)
    return np.asarray((move == other) | (alike & (batch.phase[rows] == PLAYING)))
