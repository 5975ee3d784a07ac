"""The bots of the daily deals, whose answer depends on the position and on nothing else."""

from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path

from sheepshead.rules.actions import Action
from sheepshead.rules.view import View

_SOURCES = ("manners.py", "heuristic/*.py", "network/*.py", "network/weights.npz", "search/*.py")


def choose(view: View, seed: int = 0) -> Action:
    """The network alone, one position at a time: in a batch, its sums could round another way."""
    return _answer(view)


@lru_cache(maxsize=4096)
def _answer(view: View) -> Action:
    from sheepshead.bots.search import expert

    return expert.choose(view, effort=0)


@cache
def edition() -> str:
    """Changes with the weights, or with any code that could change an answer."""
    files = [file for pattern in _SOURCES for file in sorted(Path(__file__).parent.glob(pattern))]
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]
