"""The mix of rules and players that the network trains among."""

from collections.abc import Sequence
from functools import cache
from typing import Self

import numpy as np

from sheepshead import Rules
from sheepshead.bots.heuristic.standards import STANDARDS
from sheepshead.bots.network.coding import MOVES, PASS, PICK, PICKING, PLAYING, TRUMP, Array, count
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.policy import reasonable_moves
from sheepshead.bots.network.rule_flags import options_of
from sheepshead.rules.options import CHOICES, NAMES, TAVERN
from sheepshead.rules.variant import VARIANTS
from training import native

SHARES = {5: 0.78, 4: 0.12, 3: 0.1}
"""Of the deals, by the size of the table."""
FORCED_LEASTERS = 0.04
OPPONENT_SEATS = 0.1
"""The share of seats that each opponent gets."""
LOOSE_SEATS = 0.04
"""They pick on any hand that is at most one trump short."""
SLOPPY_SEATS = 0.15
SLOPPY_NOISE, USUAL_NOISE = 1.0, 0.15
"""The size of the noise on a seat's logits."""
_SWITCHES = [name for name in NAMES if name not in CHOICES]


def draw_rules(rng: np.random.Generator, seats: int = 5) -> Rules:
    """Mostly the standard game; else the Tavern rules, or any mixture."""
    words = {name: choices[rng.integers(len(choices))] for name, choices in CHOICES.items()}
    mixture = {**words, **{name: bool(rng.integers(2)) for name in _SWITCHES}}
    house = ({}, TAVERN, mixture)[rng.choice(3, p=(0.7, 0.15, 0.15))]
    return Rules.from_json({**house, "partner": words["partner"], "seats": seats})


@cache
def _mix_of_rules(seats: int) -> Array:
    rng = np.random.default_rng(0)
    return np.array([options_of(draw_rules(rng, seats)) for _ in range(4000)])


def deal(deals: int, seats: int, rng: np.random.Generator) -> Batch:
    return Batch.deal(rng.choice(_mix_of_rules(seats), deals), deals, rng, VARIANTS[seats])


class Lineup:
    """Who sits in each seat of each deal. A seat's random noise is drawn once, so two playouts of
    one deal differ only by the move being tested."""

    def __init__(
        self, players: Sequence[native.SmallNetwork], batch: Batch, rng: np.random.Generator
    ):
        """The first of `players` copies the learner, and the rest are its opponents."""
        deals, seats = len(batch), batch.seats
        self.players = players
        lots = (rng.random((deals, seats)) / OPPONENT_SEATS).astype(np.int64) + 1
        self.sitting = lots * (lots < len(players))
        self.is_loose = rng.random((deals, seats)) < LOOSE_SEATS
        self.all_pass = rng.random(deals) < FORCED_LEASTERS
        spread = np.where(rng.random((deals, seats, 1)) < SLOPPY_SEATS, SLOPPY_NOISE, USUAL_NOISE)
        gumbel = -np.log(rng.standard_exponential((deals, seats, MOVES), np.float32) + 1e-9)
        self.noise = spread.astype(np.float32) * gumbel

    def against_the_start(self, rng: np.random.Generator) -> Self:
        """Leaves the learner one seat, among sober copies of the network as it started."""
        deals, seats = self.sitting.shape
        is_learner = np.arange(seats) == rng.integers(seats, size=(deals, 1))
        self.sitting = np.where(is_learner, 0, len(self.players) - 1)
        self.is_loose[:] = self.all_pass[:] = False
        self.noise[~is_learner] = 0
        return self

    def offered(self, batch: Batch, rows: Array, deals: Array) -> Array:
        moves = reasonable_moves(batch, rows)
        if batch.phase[rows[0]] == PICKING:
            some_trump = count(batch.hand(rows) & TRUMP) >= STANDARDS[batch.seats].fair_trump - 1
            loose = self.is_loose[deals, batch.turn[rows]] & some_trump
            moves = np.where(loose, 1 << PICK, moves)
            may_pass = batch.legal(rows) & 1 << PASS != 0
            moves = np.where(self.all_pass[deals] & may_pass, 1 << PASS, moves)
        return moves

    def decide(self, batch: Batch, rows: Array, deals: Array) -> tuple[Array, Array, Array]:
        """For each seat to act: the moves on offer, their logits if it has a choice, its move."""
        seats, offered = batch.turn[rows], self.offered(batch, rows, deals)
        logits, moves = np.zeros((len(rows), MOVES), np.float32), count(offered - 1)
        chooser = np.where(offered & (offered - 1), self.sitting[deals, seats], -1)
        for number, player in enumerate(self.players):
            mine = np.flatnonzero(chooser == number)
            logits[mine] = liking = player.logits(batch, rows[mine], offered[mine])
            moves[mine] = (liking + self.noise[deals[mine], seats[mine]]).argmax(axis=1)
        return offered, logits, moves

    def play_out(self, batch: Batch, deals: Array) -> None:
        while len(rows := batch.due()) and batch.phase[rows[0]] != PLAYING:
            batch.step(rows, self.decide(batch, rows, deals[rows])[2])
        native.play_out(batch, deals, self.players, self.sitting, self.noise)
