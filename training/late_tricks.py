"""Self-play that spends its time where the search gains over the network: in the late tricks and in
leasters.

The search averages a decision over many deals that fit what the seat knows. But such a deal must be
weighed by asking about every earlier play, which costs about as much as a new deal with new
decisions. So this plays more deals, and leaves the averaging to the network.
"""

import numpy as np

from sheepshead.bots.network.coding import NOBODY, PLAYING, Array
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.policy import Scorer
from sheepshead.bots.search.expert import POINTS_PER_LOGIT
from training import rewards, selfplay
from training.lineup import Lineup
from training.samples import Samples
from training.selfplay import WEIGHT, WORTH

CLOSE = 4.0
"""Wider than `selfplay.CLOSE`: the network is further off in these decisions."""
EARLY_SHARE = 0.2
"""Of the other decisions, the share that is learned from."""
TRUST = 0.25
"""How much a playout counts in their targets. The rest is what the network thought at the start,
which has no luck in it, so that a few of them are enough to keep the early play."""


def explore(lineup: Lineup, batch: Batch, rng: np.random.Generator, start: Scorer) -> Samples:
    """As `selfplay.explore`. `start` is the network that the run began with."""
    decisions = selfplay.play(lineup, batch)
    late = is_late(decisions.positions)
    early = ~late & (rng.random(len(late)) < EARLY_SHARE)
    return Samples.join(
        [
            selfplay.try_moves(lineup, batch, decisions.only(late), rng, CLOSE),
            steadied(selfplay.try_moves(lineup, batch, decisions.only(early), rng), start),
        ]
    )


def is_late(positions: Batch) -> Array:
    in_leaster = (positions.phase == PLAYING) & (positions.picker == NOBODY)
    tricks_left = positions.variant.hand_size - positions.tricks_done
    return np.asarray(in_leaster | (tricks_left <= rewards.LATE_TRICKS))


def steadied(samples: Samples, start: Scorer) -> Samples:
    """A share of the early decisions, made to speak for them all."""
    targets = samples.targets.copy()
    targets[:, WEIGHT] /= EARLY_SHARE
    targets[:, WORTH] *= TRUST
    targets[:, WORTH] += (1 - TRUST) * POINTS_PER_LOGIT * start(samples.inputs)
    return samples._replace(targets=targets)
