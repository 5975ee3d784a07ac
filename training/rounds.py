"""The playing half of training, which runs in worker processes."""

from collections.abc import Iterator, Sequence

import numpy as np

from sheepshead.bots.network import payoff
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.policy import Scorer, logits_for, reasonable_moves
from training import selfplay
from training.lineup import SHARES, Lineup, deal
from training.native import SmallNetwork
from training.samples import Samples

DEALS_PER_ROUND = 4096
DEALS_PER_CHECK = 3000


def play_round(players: Sequence[SmallNetwork], seed: tuple[int, int]) -> Samples:
    rng = np.random.default_rng(seed)
    return Samples.join([selfplay.explore(*table, rng) for table in _tables(players, rng)])


def watch_round(players: Sequence[SmallNetwork], seed: tuple[int, int]) -> Samples:
    """Decisions with no other moves tried, and so with no targets."""
    parts = []
    for table in _tables(players, np.random.default_rng(seed)):
        positions, deals, offered, *_ = selfplay.play(*table)
        nothing = np.empty((np.bitwise_count(offered).sum(), 0))
        parts.append(Samples.at(positions, np.arange(len(deals)), offered, nothing))
    return Samples.join(parts)


def _tables(
    players: Sequence[SmallNetwork], rng: np.random.Generator
) -> Iterator[tuple[Lineup, Batch]]:
    for seats, share in SHARES.items():
        batch = deal(round(share * DEALS_PER_ROUND), seats, rng)
        yield Lineup(players, batch, rng), batch


def lead_over(network: Scorer, rivals: Scorer, seats: int) -> float:
    """One player's mean score at a table of rivals, always on the same deals."""
    deals = DEALS_PER_CHECK
    batch = deal(deals, seats, np.random.default_rng(0))
    batch, seat = batch.take(np.repeat(np.arange(deals), seats)), np.tile(np.arange(seats), deals)
    while len(rows := batch.due()):
        mine = batch.turn[rows] == seat[rows]
        for player, own in ((network, rows[mine]), (rivals, rows[~mine])):
            if len(own):
                batch.step(
                    own, logits_for(player, batch, own, reasonable_moves(batch, own)).argmax(1)
                )
    return float(payoff.scores(batch)[np.arange(len(batch)), seat].mean())
