"""Long work is a generator that yields wherever it can be set aside, and returns its answer. It
must hold no connection or transaction while it yields."""

import time
from collections.abc import Generator, Iterable
from typing import TypeAlias, TypeVar

Answer = TypeVar("Answer")
Item = TypeVar("Item")

Slices: TypeAlias = Generator[None, None, Answer]

SLICE_SECONDS = 0.01
"""After this long, the work gives up its turn at the next `yield`."""


def one_slice(work: Generator[Item, None, Answer]) -> tuple[list[Item], list[Answer]]:
    """Runs the work for one turn. Gives what it yielded, and its answer if it has finished."""
    yielded, until = [], time.perf_counter() + SLICE_SECONDS
    try:
        while True:
            yielded.append(next(work))
            if time.perf_counter() >= until:
                return yielded, []
    except StopIteration as end:
        return yielded, [end.value]


def all_at_once(work: Slices[Answer]) -> Answer:
    """Runs the work to its end, here and now."""
    while not (answer := one_slice(work)[1]):
        pass
    return answer[0]


def collected(items: Iterable[Item]) -> Slices[list[Item]]:
    """A list of items that are slow to make, which can be set aside after each."""
    done = []
    for item in items:
        done.append(item)
        yield
    return done
