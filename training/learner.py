"""The learning half of training: the network, and the small one that plays in its place."""

from copy import deepcopy
from pathlib import Path

import numpy as np
import torch
from threadpoolctl import threadpool_limits

from training import losses
from training.imitate import club_decisions, imitate
from training.model import LEARNER, SMALL, Model, with_inputs_of
from training.muon import descend, optimizers_for
from training.native import SmallNetwork
from training.rounds import watch_round
from training.samples import Samples

DECISIONS_PER_STEP = 4096
AVERAGING = 0.01
"""The weights that ship are a running average, which each round moves by this much."""
FIRST_LESSONS, FIRST_RATE, SMALL_RATE = 30, 8e-3, 1.5e-3
"""The small network copies the full one for some rounds before self-play, and then keeps up."""


def use_one_thread() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    threadpool_limits(1)


class Learner:
    def __init__(self, start: Path | None, imitation_hands: int, seed: int) -> None:
        rng = np.random.default_rng(seed)
        club = club_decisions(imitation_hands, rng)
        self.sample = next(club.shuffled(3000, rng))
        self.model, self.small = Model(club.inputs, LEARNER), Model(club.small_inputs, SMALL)
        imitate(self.small, club, lambda samples: samples.small_inputs, rng)
        if start:
            with np.load(start) as stored:
                self.model.adopt(with_inputs_of(club.inputs, dict(stored)), club.inputs)
        else:
            imitate(self.model, club, lambda samples: samples.inputs, rng)
        self.average, self.start = deepcopy(self.model), self.model.weights()
        self.optimizers = optimizers_for(self.model)
        self.small_optimizers = optimizers_for(self.small)
        self.rounds = 0

        self.opponents = [self._small_network()]
        for lesson in range(FIRST_LESSONS):
            for group in watch_round(self.players(), (seed, lesson)).shuffled(2048, rng):
                with torch.no_grad():
                    logits = self.model(group.inputs)
                self._teach_small(group, logits, FIRST_RATE * (1 - lesson / FIRST_LESSONS))
        self.opponents.append(self._small_network())

    def players(self) -> list[SmallNetwork]:
        """For the network as it is, for `club`, and for the network as it started."""
        return [self._small_network(), *self.opponents]

    def learn(self, samples: Samples, rate: float) -> None:
        self.rounds += 1
        groups = samples.shuffled(DECISIONS_PER_STEP, np.random.default_rng(self.rounds))
        for step, group in enumerate(groups):
            logits = self.model(group.inputs)
            descend(self.optimizers, losses.misjudging(logits, group), rate)
            if step % 3 == 0:
                self._teach_small(group, logits.detach(), SMALL_RATE)
        with torch.no_grad():
            for slow, fast in zip(self.average.parameters(), self.model.parameters(), strict=True):
                slow.lerp_(fast, max(AVERAGING, 4 / (self.rounds + 3)))

    def _teach_small(self, samples: Samples, logits: torch.Tensor, rate: float) -> None:
        loss = losses.disagreement(self.small(samples.small_inputs), logits, samples.small_inputs)
        descend(self.small_optimizers, loss, rate)

    def _small_network(self) -> SmallNetwork:
        return SmallNetwork(self.small.weights(), self.sample.small_inputs)
