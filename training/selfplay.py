"""Learning by paired playouts.

At each decision, other moves are tried on the very same deal and played out. The difference in
score is an advantage with the luck of the deal already removed, so no critic is needed.
"""

import numpy as np
import torch

from sheepshead.bots.batch import payoff
from sheepshead.bots.batch.coding import NOBODY, PLAYING, SUIT, TRUMP, Array
from sheepshead.bots.batch.engine import Batch
from sheepshead.bots.batch.features import encode
from sheepshead.bots.batch.policy import softmax
from training.field import Field
from training.model import Model
from training.samples import Samples

WORTH_OF_A_CARD_POINT = 0.004
"""Keeps the network playing properly in a hand that is already decided."""
DEFENDERS_TRUMP_LEAD = 0.05
"""An early trump lead must gain this much, because it misleads a human teammate."""
BIDDING_WEIGHT = 0.5
"""Moves before the first lead swing the score further, and would drown out the play."""


def explore(field: Field, batch: Batch, temperature: float, rng: np.random.Generator) -> Samples:
    """Plays the batch, and estimates what the moves not made would have gained."""
    trials = []
    while len(rows := batch.due()):
        logits, moves = field.decide(batch, rows, rows)
        chances = softmax(logits)
        # Likely moves are always tried and unlikely ones now and then, weighted to make up for it.
        tried_with = np.minimum(1, 2.5 * chances**0.7)
        tried_with[np.arange(len(rows)), moves] = 0
        tried_with[field.is_rule_bot[rows, batch.turn[rows]]] = 0
        index, other = np.nonzero(rng.random(chances.shape) < tried_with)
        if len(index):
            deals, made = rows[index], moves[index]
            seats, playing = batch.turn[deals], batch.phase[rows[0]] == PLAYING
            branch = batch.take(deals)
            branch.step(np.arange(len(deals)), other)
            field.play_out(branch, deals)
            gain = _rewards(branch, playing)[np.arange(len(deals)), seats]
            gain += _manners(batch, deals, other) - _manners(batch, deals, made)
            gain -= temperature * (logits[index, other] - logits[index, made])
            weight = (1 if playing else BIDDING_WEIGHT) / tried_with[index, other]
            decided, decision = np.unique(deals, return_inverse=True)
            inputs = encode(batch, decided, field.offered(batch, decided, decided))
            trials.append((inputs, decision, other, deals, seats, playing, gain, weight))
        batch.step(rows, moves)

    rewards = {playing: _rewards(batch, playing) for playing in (False, True)}
    parts = []
    for inputs, decision, other, deals, seats, playing, gain, weight in trials:
        advantages = np.zeros((len(inputs.position), logits.shape[1]), np.float32)
        advantages[decision, other] = weight * (gain - rewards[playing][deals, seats])
        parts.append(Samples(inputs, advantages))
    return Samples.join(parts)


def learn(model: Model, optimizers: list[torch.optim.Optimizer], samples: Samples) -> None:
    chances = model.log_chances(samples.inputs).exp()
    loss = -(chances * torch.from_numpy(samples.targets)).sum(dim=1).mean()
    model.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
    for optimizer in optimizers:
        optimizer.step()


def _rewards(finished: Batch, playing: bool) -> Array:
    scores = payoff.scores(finished)
    if not playing:
        return scores.astype(np.float64)
    # A crack changes the size of every outcome, and not which card is best.
    plain = scores / (1 << finished.doubles)[:, None]
    return np.asarray(plain + WORTH_OF_A_CARD_POINT * payoff.margins(finished))


def _manners(batch: Batch, rows: Array, moves: Array) -> Array:
    if batch.phase[rows[0]] != PLAYING:
        return np.zeros(len(rows))
    seat, picker = batch.turn[rows], batch.picker[rows]
    defending = (picker != NOBODY) & (seat != picker) & (seat != batch.partner[rows])
    early_lead = (batch.place[rows] == 0) & (batch.tricks_done[rows] < 3)
    by_choice = (SUIT[moves] == 0) & (batch.hand(rows) & ~TRUMP != 0)
    return np.asarray(-DEFENDERS_TRUMP_LEAD * (defending & early_lead & by_choice))
