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
_YOUNG, _FULL = 1, 2


@contextmanager
def collecting_by_the_clock() -> Iterator[None]:
    stopped = threading.Event()

    def collect() -> None:
        for number in count(1):
            if stopped.wait(_SECONDS_BETWEEN):
                return
            gc.collect(_YOUNG if number % _YOUNG_TO_EACH_FULL else _FULL)

    # What has been imported lasts for good, and needs no visit.
    gc.freeze()
    gc.disable()
    threading.Thread(target=collect, name="collector", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
        gc.enable()
