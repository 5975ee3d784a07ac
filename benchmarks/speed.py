"""The engines and the expert's thinking time, on one core: `python -m benchmarks.speed`."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import random
import time

import numpy as np

from sheepshead import Hand, Rules
from sheepshead.bots.network import payoff
from sheepshead.bots.network.coding import Array, count
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.rule_flags import options_of
from sheepshead.bots.search import expert

RULES = Rules(partner="called-ace")


def one_hand_rate(hands: int = 2000) -> float:
    rng, started = random.Random(0), time.perf_counter()
    for _ in range(hands):
        hand = Hand.deal(RULES, rng)
        while not hand.over:
            hand = hand.apply(rng.choice(hand.legal))
        assert hand.scores
    return hands / (time.perf_counter() - started)


def batch_rate(hands: int = 4000, batches: int = 25) -> float:
    rng, started = np.random.default_rng(0), time.perf_counter()
    for _ in range(batches):
        batch = Batch.deal(options_of(RULES), hands, rng)
        while len(rows := batch.due()):
            batch.step(rows, _any_of(batch.legal(rows), rng))
        payoff.scores(batch)
    return hands * batches / (time.perf_counter() - started)


def _any_of(masks: Array, rng: np.random.Generator) -> Array:
    skipped = (rng.random(len(masks)) * count(masks)).astype(np.int64)
    for index in range(skipped.max()):
        masks = masks & (masks - (skipped > index))
    return count((masks & -masks) - 1)


def thinking_times(effort: float, hands: int = 50) -> list[float]:
    """Of every real choice among five experts, in milliseconds."""
    rng, times = random.Random(0), []
    for number in range(hands):
        hand = Hand.deal(RULES if number % 2 else Rules(partner="jack-of-diamonds"), rng)
        while not hand.over:
            view, started = hand.view(hand.turn), time.perf_counter()
            hand = hand.apply(expert.choose(view, effort=effort))
            if len(view.legal) > 1:
                times.append(1000 * (time.perf_counter() - started))
    return times


if __name__ == "__main__":
    single, batched = one_hand_rate(), batch_rate()
    print(f"One-hand engine: {single:,.0f} random hands a second")
    print(f"Batch engine: {batched:,.0f} random hands a second, {batched / single:.0f} times that")
    for name, effort in (("Expert", 1), ("The network alone", 0)):
        thoughts = thinking_times(effort)
        median, slow = np.percentile(thoughts, [50, 99])
        print(f"{name}, {len(thoughts)} choices: median {median:.1f} ms, 99% in {slow:.0f} ms")
