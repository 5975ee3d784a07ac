"""Python's garbage collector, run by the clock.

Left to itself it runs when the count of objects has grown. A busy server replaces its objects
without adding to them, so the unvisited ones pile up, and each visit then stops every game for
half a second."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

_SECONDS_BETWEEN = 0.25
_YOUNG_TO_EACH_FULL = 1200
"""Five minutes. A full collection frees what is left of sockets that have closed."""
_YOUNG = 1
_WORTH_A_VISIT, _SKIPPED_OTHERWISE = 100, 7
"""Moves by socket leave no cycles. After a visit that frees fewer objects than the first, the next
few are left to the full collection."""


@contextmanager
def collecting_by_the_clock() -> Iterator[None]:
    stopped = threading.Event()

    def collect() -> None:
        next_visit = 0
        for number in count(1):
            if stopped.wait(_SECONDS_BETWEEN):
                return
            if number % _YOUNG_TO_EACH_FULL == 0:
                gc.unfreeze()
                gc.collect()
            elif number >= next_visit and gc.collect(_YOUNG) < _WORTH_A_VISIT:
                next_visit = number + 1 + _SKIPPED_OTHERWISE
            gc.freeze()

    # What is frozen is visited only by a full collection.
    gc.freeze()
    gc.disable()
    threading.Thread(target=collect, name="collector", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
        gc.unfreeze()
        gc.enable()
