"""Trains the network: `python -m training`. Run it again to carry on from the last checkpoint."""

import argparse
import multiprocessing
import time
from collections import deque
from concurrent.futures import Future, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch

from sheepshead.bots.network.policy_network import Network
from training import native
from training.learner import Learner, use_one_thread
from training.lineup import SHARES
from training.rounds import lead_over, play_exploiting_round, play_late_round, play_round
from training.samples import Samples

WARM_UP_ROUNDS = 20
ROUNDS_REMEMBERED = 100
"""Playing costs more than learning, so each round is learned from along with an earlier one."""
ROUNDS_PER_CHECKPOINT = 80


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path("runs/default"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=1800)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--imitation-hands", type=int, default=6000)
    parser.add_argument("--start", type=Path, help="weights to improve on, in place of imitation")
    parser.add_argument("--rate", type=float, default=5e-4)
    design = parser.add_mutually_exclusive_group()
    design.add_argument("--late", action="store_true", help="learn mostly from the late tricks")
    design.add_argument("--exploit", action="store_true", help="learn only to beat --start")
    args = parser.parse_args()
    if (args.late or args.exploit) and not args.start:
        parser.error("--late and --exploit need --start")
    if not native.available():
        parser.error("training needs a C compiler and a processor with AVX2")
    use_one_thread()
    torch.manual_seed(args.seed)

    args.folder.mkdir(parents=True, exist_ok=True)
    checkpoint = args.folder / "checkpoint.pt"
    if not checkpoint.exists():
        _save(Learner(args.start, args.imitation_hands, args.seed), checkpoint)
    learner: Learner = torch.load(checkpoint, weights_only=False)

    play = play_exploiting_round if args.exploit else play_round
    if args.late:
        play = partial(play_late_round, Network(learner.start))
    started = time.monotonic()
    ahead: deque[Future[Samples]] = deque()
    earlier: deque[Samples] = deque(maxlen=ROUNDS_REMEMBERED)
    rng = np.random.default_rng(args.seed)
    with ProcessPoolExecutor(
        args.jobs, multiprocessing.get_context("spawn"), use_one_thread
    ) as pool:
        for number in range(learner.rounds + 1, args.rounds + 1):
            # Rounds are played ahead of the learning, so that no core waits.
            while len(ahead) <= args.jobs:
                seed = (args.seed, number + len(ahead))
                ahead.append(pool.submit(play, learner.players(), seed))
            share = min(number / WARM_UP_ROUNDS, 1 - (number - 1) / args.rounds)
            earlier.append(ahead.popleft().result())
            lessons = Samples.join([earlier[-1], earlier[rng.integers(len(earlier))]])
            learner.learn(lessons, args.rate * share)
            if number % ROUNDS_PER_CHECKPOINT == 0 or number == args.rounds:
                _save(learner, checkpoint)
                seconds = time.monotonic() - started
                print(f"round {number}: {_progress(learner)}, {seconds:.0f} s", flush=True)


def _save(learner: Learner, checkpoint: Path) -> None:
    unfinished = checkpoint.with_suffix(".new")
    torch.save(learner, unfinished)
    unfinished.replace(checkpoint)
    weights: dict[str, Any] = learner.average.weights()
    np.savez_compressed(checkpoint.with_name("weights.npz"), **weights)


def _progress(learner: Learner) -> str:
    now, start = Network(learner.average.weights()), Network(learner.start)
    return "over the start " + ", ".join(
        f"{lead_over(now, start, seats):+.3f} at {seats}" for seats in SHARES
    )


if __name__ == "__main__":
    main()
