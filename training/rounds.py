"""The playing half of training, which runs in worker processes."""

from collections.abc import Iterator, Sequence

import numpy as np

from sheepshead import Rules
from sheepshead.bots.network import payoff
from sheepshead.bots.network.coding import Array
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.policy import Scorer, logits_for, reasonable_moves
from sheepshead.bots.network.rule_flags import options_of
from sheepshead.rules.options import CHOICES
from training import late_tricks, selfplay
from training.lineup import SHARES, Lineup, deal
from training.native import SmallNetwork
from training.samples import Samples

DEALS_PER_ROUND, DEALS_PER_LATE_ROUND = 4096, 8192
DEALS_TO_EXPLOIT = 12288
"""More, since only one seat of each learns."""
DEALS_PER_CHECK = 3000


def play_round(players: Sequence[SmallNetwork], seed: tuple[int, int]) -> Samples:
    rng = np.random.default_rng(seed)
    return Samples.join([selfplay.explore(*table, rng) for table in _tables(players, rng)])


def play_late_round(
    start: Scorer, players: Sequence[SmallNetwork], seed: tuple[int, int]
) -> Samples:
    """A round that is mostly about the late tricks. `start` is the run's first network."""
    rng = np.random.default_rng(seed)
    tables = _tables(players, rng, DEALS_PER_LATE_ROUND)
    return Samples.join([late_tricks.explore(*table, rng, start) for table in tables])


def play_exploiting_round(players: Sequence[SmallNetwork], seed: tuple[int, int]) -> Samples:
    """A round that looks for holes in the run's first network, with no care for manners."""
    rng = np.random.default_rng(seed)
    options = [options_of(Rules.from_json({"partner": each})) for each in CHOICES["partner"]]
    batch = Batch.deal(rng.choice(options, DEALS_TO_EXPLOIT), DEALS_TO_EXPLOIT, rng)
    lineup = Lineup(players, batch, rng).against_the_start(rng)
    return selfplay.try_moves(lineup, batch, selfplay.play(lineup, batch), rng, taught=0)


def watch_round(players: Sequence[SmallNetwork], seed: tuple[int, int]) -> Samples:
    """Decisions with no other moves tried, and so with no targets."""
    parts = []
    for table in _tables(players, np.random.default_rng(seed)):
        positions, deals, offered, *_ = selfplay.play(*table)
        nothing = np.empty((np.bitwise_count(offered).sum(), 0))
        parts.append(Samples.at(positions, np.arange(len(deals)), offered, nothing))
    return Samples.join(parts)


def _tables(
    players: Sequence[SmallNetwork], rng: np.random.Generator, deals: int = DEALS_PER_ROUND
) -> Iterator[tuple[Lineup, Batch]]:
    for seats, share in SHARES.items():
        batch = deal(round(share * deals), seats, rng)
        yield Lineup(players, batch, rng), batch


def lead_over(network: Scorer, rivals: Scorer, seats: int) -> float:
    """One player's mean score at a table of rivals, always on the same deals."""
    batch = deal(DEALS_PER_CHECK, seats, np.random.default_rng(1))
    return float(duplicate_scores(network, rivals, batch).mean())


def duplicate_scores(network: Scorer, rivals: Scorer, dealt: Batch) -> Array:
    """For each deal, one player's mean score at a table of rivals, sitting in each seat in turn."""
    deals, seats = len(dealt), dealt.seats
    batch, seat = dealt.take(np.repeat(np.arange(deals), seats)), np.tile(np.arange(seats), deals)
    while len(rows := batch.due()):
        mine = batch.turn[rows] == seat[rows]
        for player, own in ((network, rows[mine]), (rivals, rows[~mine])):
            if len(own):
                batch.step(
                    own, logits_for(player, batch, own, reasonable_moves(batch, own)).argmax(1)
                )
    scores = payoff.scores(batch)[np.arange(len(batch)), seat]
    return np.asarray(scores.reshape(deals, seats).mean(axis=1))
