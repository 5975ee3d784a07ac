"""Adding floats so that the bots play the same under every version of Python."""

from collections.abc import Iterable


def added_up(values: Iterable[float]) -> float:
    """From left to right. `sum` rounds differently from Python 3.12 on, which would move a hand
    that is exactly on a mark to its other side."""
    total = 0.0
    for value in values:
        total += value
    return total
