"""Trains the network: `python -m training`. Run it again to carry on from the last checkpoint."""

import argparse
import multiprocessing
import time
from collections import deque
from concurrent.futures import Future, ProcessPoolExecutor
from copy import deepcopy
from pathlib import Path

import numpy as np
import torch

from training.imitate import imitate
from training.model import Model
from training.rounds import lead_over, play_round, use_one_thread
from training.samples import Samples
from training.selfplay import learn

DECISIONS_PER_STEP = 2048
LEARNING_RATE = (1e-3, 3e-5)
TEMPERATURE = (0.03, 0.014)
"""In game points: a move this much better is e times as likely. Both fall from start to end."""
AVERAGING = 0.05
ROUNDS_AHEAD = 3
"""Rounds are played this far ahead of the learning, so that no core waits."""
ROUNDS_PER_CHECKPOINT = 50


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path("runs/default"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=1500)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--imitation-hands", type=int, default=6000)
    args = parser.parse_args()
    use_one_thread()
    torch.manual_seed(args.seed)

    args.folder.mkdir(parents=True, exist_ok=True)
    checkpoint = args.folder / "checkpoint.pt"
    if not checkpoint.exists():
        model = imitate(args.imitation_hands, np.random.default_rng(args.seed))
        torch.save((0, model, deepcopy(model), model.weights(), _optimizers(model)), checkpoint)
    done, model, average, rule_bot, optimizers = torch.load(checkpoint, weights_only=False)

    started = time.monotonic()
    ahead: deque[Future[Samples]] = deque()
    with ProcessPoolExecutor(
        args.jobs, multiprocessing.get_context("spawn"), use_one_thread
    ) as pool:
        for number in range(done + 1, args.rounds + 1):
            progress = number / args.rounds
            temperature = float(np.interp(progress, (0, 1), TEMPERATURE))
            while len(ahead) < ROUNDS_AHEAD:
                seed = (args.seed, number + len(ahead))
                ahead.append(pool.submit(play_round, model.weights(), rule_bot, temperature, seed))
            rate = float(np.interp(progress, (0, 1), LEARNING_RATE)) * min(1, number / 10)
            for optimizer in optimizers:
                optimizer.param_groups[0]["lr"] = rate
            rng = np.random.default_rng(number)
            for group in ahead.popleft().result().shuffled(DECISIONS_PER_STEP, rng):
                learn(model, optimizers, group)
            _blend(average, model)

            if number % ROUNDS_PER_CHECKPOINT == 0 or number == args.rounds:
                unfinished = checkpoint.with_suffix(".new")
                torch.save((number, model, average, rule_bot, optimizers), unfinished)
                unfinished.replace(checkpoint)
                np.savez_compressed(args.folder / "weights.npz", **average.weights())
                lead, seconds = lead_over(average.weights(), rule_bot), time.monotonic() - started
                print(
                    f"round {number}: {lead:+.3f} a hand over the start, {seconds:.0f} s",
                    flush=True,
                )


def _optimizers(model: Model) -> list[torch.optim.Optimizer]:
    matrices = [weight for weight in model.parameters() if weight.ndim == 2 and len(weight) > 1]
    others = [weight for weight in model.parameters() if weight.ndim == 1 or len(weight) == 1]
    return [
        torch.optim.Muon(matrices, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, betas=(0.9, 0.995), weight_decay=0),
    ]


@torch.no_grad()
def _blend(average: Model, model: Model) -> None:
    for slow, fast in zip(average.parameters(), model.parameters(), strict=True):
        slow.lerp_(fast, AVERAGING)


if __name__ == "__main__":
    main()
