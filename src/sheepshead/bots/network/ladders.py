"""Cards and counts in forms that a network learns from quickly. Late in a hand it matters that a
card is the highest one left, and not which card it is."""

import numpy as np

from sheepshead.bots.network.coding import Array, count

_RUN = 7
_RUN_BITS = (1 << _RUN) - 1
_CARDS, _LIVE = np.ogrid[: 1 << _RUN, : 1 << _RUN]
_CLOSED_UP = np.sum(
    [((_CARDS & _LIVE) >> bit & 1) << count(_LIVE & (1 << bit) - 1) for bit in range(_RUN)], axis=0
)


def ladder(cards: Array, live: Array) -> Array:
    """Bit n is set if the nth highest of the `live` cards is among `cards`. Both are masks of one
    suit, whose highest card is bit 0."""
    high, low = (
        _CLOSED_UP[cards >> start & _RUN_BITS, live >> start & _RUN_BITS] for start in (0, _RUN)
    )
    rungs: Array = high | low << count(live & _RUN_BITS)
    return rungs


def gauge(marks: tuple[int, ...], most: int) -> Array:
    """For each count up to `most`, a bit for each mark that it reaches."""
    return (1 << np.searchsorted(marks, np.arange(most + 1), side="right").astype(np.int64)) - 1
