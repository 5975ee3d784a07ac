"""Trains the card reader: `python -m training.card_reader`, after the network that it watches.

It is shown two unseen cards and their two holders, and learns to say which has which.
"""

import argparse
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from sheepshead.bots.network import card_reader
from sheepshead.bots.network.card_reader import SEATS
from sheepshead.bots.network.coding import CARDS, MOVES, NOBODY, PICKING, SUIT, Array, unpack
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.policy import Scorer, logits_for, softmax
from sheepshead.bots.network.policy_network import Network
from sheepshead.bots.search import belief
from training.learner import use_one_thread
from training.lineup import Lineup, deal
from training.model import plain_weights
from training.muon import descend, optimizers_for

WIDTH = 128
DEALS_PER_ROUND, DEALS_PER_STEP = 4096, 128
LOOKS_PER_DEAL = 6
LEARNING_RATE = 6e-3
_MOST_MOVES, _LAST_LOOK = 48, 32
_FACE_DOWN = SEATS
_RULED_OUT = -30.0


class Watched(NamedTuple):
    """Hands that were played, a row for each, with some looks at each along the way."""

    moves: Array
    heard: Array
    """By look and seat, which of the moves that seat had made."""
    seats: Array
    holders: Array
    """By look and card: a seat, `_FACE_DOWN`, or `NOBODY` if it has been seen."""
    voids: Array
    picker: Array


class Reader(nn.Module):
    """Layer for layer as `CardReader` runs it."""

    def __init__(self) -> None:
        super().__init__()
        self.move = nn.Linear(3 * card_reader.WORD, WIDTH)
        self.tell = nn.Linear(WIDTH, WIDTH)
        self.reading = nn.Linear(WIDTH, WIDTH)
        self.seat = nn.Linear(2 * card_reader.WORD, WIDTH)
        self.leaning = nn.Linear(WIDTH, 2 * CARDS)

    def forward(self, moves: Tensor, heard: Tensor, seats: Tensor) -> Tensor:
        said = heard.flatten(1, 2) @ self.tell(self.move(moves).relu()).relu()
        hidden = (self.reading(said) + self.seat(seats.flatten(1, 2))).relu()
        return self.leaning(hidden).reshape(-1, SEATS, 2, CARDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path("runs/default"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=80)
    args = parser.parse_args()
    use_one_thread()
    torch.manual_seed(args.seed)
    rng, reader = np.random.default_rng(args.seed), Reader()
    optimizers = optimizers_for(reader)
    with np.load(args.folder / "weights.npz") as weights:
        network = Network(weights)
    for number in range(args.rounds):
        watched, losses = watch(network, rng), []
        for rows in np.arange(DEALS_PER_ROUND).reshape(-1, DEALS_PER_STEP):
            loss = _confusion(reader, Watched(*(part[rows] for part in watched)))
            descend(optimizers, loss, LEARNING_RATE * (1 - number / args.rounds))
            losses.append(loss.item())
        print(f"round {number + 1}: loss {np.mean(losses):.4f}", flush=True)
    learned: dict[str, Any] = plain_weights(reader.state_dict())
    np.savez_compressed(args.folder / "card_reader.npz", **learned)


def watch(network: Scorer, rng: np.random.Generator) -> Watched:
    """Everyone plays as the belief supposes that people do."""
    deals = DEALS_PER_ROUND
    batch = deal(deals, SEATS, rng)
    lineup = Lineup([], batch, rng)
    moves = np.zeros((deals, _MOST_MOVES, 3), np.int64)
    movers, made = np.full((deals, _MOST_MOVES), NOBODY), np.zeros(deals, np.int64)
    looks = (deals, LOOKS_PER_DEAL)
    looks_at = rng.random((deals, _LAST_LOOK)).argsort(axis=1)[:, :LOOKS_PER_DEAL] + 1
    seats, voids = np.zeros((*looks, SEATS, 2), np.int64), np.zeros((*looks, SEATS), np.int64)
    holders, picker = np.full((*looks, CARDS), NOBODY), np.full(looks, NOBODY)
    while len(rows := batch.due()):
        index, look = np.nonzero(looks_at[rows] == made[rows, None])
        at = rows[index], look
        seats[at], holders[at] = card_reader.describe_seats(batch, at[0]), _holders(batch, at[0])
        voids[at], picker[at] = batch.notes[at[0]], batch.picker[at[0]]

        logits = logits_for(network, batch, rows, lineup.offered(batch, rows, rows))
        chances = softmax(logits / belief.SOFTENING)
        if batch.phase[rows[0]] != PICKING:
            legal = unpack(batch.legal(rows), MOVES)
            odd = belief.chance_of_an_odd_move(batch.phase[rows[0]])
            chances = (1 - odd) * chances + odd * legal / legal.sum(axis=1, keepdims=True)
        chosen = (chances / rng.exponential(size=chances.shape)).argmax(axis=1)
        moves[rows, made[rows]] = card_reader.describe_moves(batch, rows, chosen)
        movers[rows, made[rows]] = batch.turn[rows]
        made[rows] += 1
        batch.step(rows, chosen)
    before = np.arange(_LAST_LOOK) < looks_at[:, :, None, None]
    heard = before & (movers[:, None, None, :_LAST_LOOK] == np.arange(SEATS)[:, None])
    return Watched(moves[:, :_LAST_LOOK], heard, seats, holders, voids, picker)


def _holders(batch: Batch, rows: Array) -> Array:
    holders = np.full((len(rows), CARDS), _FACE_DOWN)
    for seat in range(SEATS):
        holders[unpack(batch.held[rows, seat] & ~batch.under[rows], CARDS) == 1] = seat
    return np.where(unpack(batch.unseen(rows, batch.hand(rows)), CARDS), holders, NOBODY)


def _confusion(reader: Reader, watched: Watched) -> Tensor:
    """How ready the reader is to swap the holders of two cards."""
    inputs = (
        card_reader.bits(watched.moves),
        watched.heard.astype(np.float32),
        card_reader.bits(watched.seats),
    )
    leanings = reader(*map(torch.from_numpy, inputs))
    holders, picker = watched.holders.reshape(-1, CARDS), watched.picker.ravel()
    is_picker = torch.from_numpy(picker[:, None, None] == np.arange(SEATS)[:, None])
    void = torch.from_numpy(watched.voids.reshape(-1, SEATS, 1) >> SUIT[:CARDS] & 1 == 1)
    face_down = (leanings[:, :, 1] * is_picker).sum(dim=1, keepdim=True)
    by_holder = torch.cat([leanings[:, :, 0].masked_fill(void, _RULED_OUT), face_down], dim=1)

    # By look, for the holder of one card, its leaning to each other card.
    holds = torch.from_numpy(holders[:, :, None] == np.arange(SEATS + 1)).float()
    crossed = holds @ by_holder
    kept = crossed.diagonal(dim1=1, dim2=2)[:, :, None] - crossed
    unseen = holders != NOBODY
    apart = unseen[:, :, None] & unseen[:, None] & (holders[:, :, None] != holders[:, None])
    # Late looks have few pairs, and matter most.
    pairs = np.maximum(1, apart.sum(axis=(1, 2), keepdims=True), dtype=np.float32)
    weights = torch.from_numpy(apart / pairs)
    return (nn.functional.softplus(-kept - kept.mT) * weights).sum() / len(holders)


if __name__ == "__main__":
    main()
