"""Timing the same requests on a database and on one ten times its size."""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx

from sheepshead.server.store.location import Location
from tests.support.postgres import Cluster
from tests.support.sites import KINDS

SIZES = (10_000, 100_000)
ROUNDS, REQUESTS = 10, 30

Timers = Mapping[str, Callable[[], list[float]]]


@contextmanager
def _two_databases(kind: str) -> Iterator[list[Location]]:
    if kind == "sqlite":
        with tempfile.TemporaryDirectory() as folder:
            yield [Path(folder, f"{name}.db") for name in ("smaller", "larger")]
    else:
        with Cluster() as cluster:
            yield [cluster.new_database() for _ in SIZES]


def request_times(client: httpx.Client, path: str) -> list[float]:
    times = []
    for _ in range(REQUESTS):
        started = time.perf_counter()
        client.get(path).raise_for_status()
        times.append(1000 * (time.perf_counter() - started))
    return times


def compare_sizes(
    about: str | None,
    prepare: Callable[[Location, int, ExitStack], Timers],
    sizes: tuple[int, int] = SIZES,
) -> None:
    """A whole command. `prepare` fills a database, and starts on the stack what is to be timed."""
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("database", choices=KINDS)
    with ExitStack() as stack:
        locations = stack.enter_context(_two_databases(parser.parse_args().database))
        _compare(*(prepare(*pair, stack) for pair in zip(locations, sizes, strict=True)))


def _compare(smaller: Timers, larger: Timers) -> None:
    for name in smaller:
        # By turns, so that the machine's moods fall on both alike.
        rounds = [(smaller[name](), larger[name]()) for _ in range(ROUNDS)]
        small, large = (
            statistics.median(one for times in side for one in times)
            for side in zip(*rounds, strict=True)
        )
        print(f"{name}: median {small:.1f} ms, then {large:.1f} ms: {large / small:.2f} times")
