"""The starting point: copy `club`. Self-play that starts cold learns only to pass."""

import random
from collections.abc import Callable

import numpy as np
import torch

from sheepshead import Hand
from sheepshead.bots.heuristic import club
from sheepshead.bots.network.coding import mask_of, moves_of
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.features import Inputs, moves_on_offer
from sheepshead.bots.network.rule_flags import options_of
from training.lineup import SHARES, draw_rules
from training.losses import disagreement
from training.model import Model
from training.muon import descend, optimizers_for
from training.samples import Samples

EPOCHS, RATE = 5, 6e-3
SURENESS = 6.0
"""In logits. Some chance is left on every move, for self-play to build on."""


def _club_decisions(hands: int, seats: int, rng: np.random.Generator) -> Samples:
    shuffler = random.Random(int(rng.integers(1 << 62)))
    played = []
    for _ in range(hands):
        hand = Hand.deal(draw_rules(rng, seats), shuffler, dealer=seats - 1)
        while not hand.over:
            hand = hand.apply(club.choose(hand.view(hand.turn)))
        played.append(hand)

    batch = Batch(
        np.array([options_of(hand.rules) for hand in played]),
        np.array([[mask_of(cards) for cards in hand.dealt] for hand in played]),
        np.array([mask_of(hand.blind) for hand in played]),
    )
    scripts = [iter([m for _, action in hand.history for m in moves_of(action)]) for hand in played]
    parts = []
    while len(rows := batch.due()):
        moves, legal = np.array([next(scripts[row]) for row in rows]), batch.legal(rows)
        choice = legal & (legal - 1) != 0
        if choice.any():
            owner, code = moves_on_offer(legal[choice])
            logits = np.float32(SURENESS) * (code == moves[choice][owner])
            parts.append(Samples.at(batch, rows[choice], legal[choice], logits))
        batch.step(rows, moves)
    return Samples.join(parts)


def club_decisions(hands: int, rng: np.random.Generator) -> Samples:
    return Samples.join(
        [_club_decisions(round(hands * share), seats, rng) for seats, share in SHARES.items()]
    )


def imitate(
    model: Model, samples: Samples, view: Callable[[Samples], Inputs], rng: np.random.Generator
) -> None:
    """`view` picks out the inputs that the model reads."""
    optimizers = optimizers_for(model)
    for epoch in range(EPOCHS):
        for group in samples.shuffled(1024, rng):
            logits, wanted = model(view(group)), torch.from_numpy(group.targets)
            loss = disagreement(logits, wanted, group.inputs)
            descend(optimizers, loss, RATE * (1 - epoch / EPOCHS))
