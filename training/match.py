"""One network against four of another: `python -m training.match NEW.npz OLD.npz`. It prints game
points a hand, with 95% intervals, under each partner rule and over both."""

import argparse
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from sheepshead import Rules
from sheepshead.bots.network.coding import Array
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.policy_network import Network
from sheepshead.bots.network.rule_flags import options_of
from sheepshead.rules.options import CHOICES
from training.rounds import duplicate_scores

DEALS_AT_ONCE = 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", type=Path)
    parser.add_argument("rivals", type=Path)
    parser.add_argument("--deals", type=int, default=25_000, help="for each rule")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    threadpool_limits(1)

    network, rivals = (Network(dict(np.load(path))) for path in (args.network, args.rivals))
    rng, both = np.random.default_rng(args.seed), []
    for partner in CHOICES["partner"]:
        options, scores = options_of(Rules.from_json({"partner": partner})), []
        for done in range(0, args.deals, DEALS_AT_ONCE):
            batch = Batch.deal(options, min(DEALS_AT_ONCE, args.deals - done), rng)
            scores.append(duplicate_scores(network, rivals, batch))
        both += scores
        print(f"{partner}: {_summary(np.concatenate(scores))}", flush=True)
    print(f"both: {_summary(np.concatenate(both))}")


def _summary(scores: Array) -> str:
    return f"{scores.mean():+.4f} ± {1.96 * scores.std() / len(scores) ** 0.5:.4f}"


if __name__ == "__main__":
    main()
