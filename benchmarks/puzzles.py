"""How many puzzles each bot solves, on a seed that did not make them:
`python -m benchmarks.puzzles [SEED]`."""

import os
import sys

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from sheepshead.bots.levels import LEVELS, bot_for
from sheepshead.features.puzzles.collection import puzzles_for

if __name__ == "__main__":
    seed = int(sys.argv[1]) if sys.argv[1:] else 2027
    offered = puzzles_for(None, None)
    for level in LEVELS:
        solved = sum(bot_for(level)(one.view, seed) in one.best for one in offered)
        print(f"{level}: {solved:,} of {len(offered):,}, {solved / len(offered):.1%}", flush=True)
