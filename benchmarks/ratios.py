"""Timing the same requests on a database and on one ten times its size."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import httpx

from sheepshead.store.location import Location
from tests.support.postgres import Cluster

SIZES = (10_000, 100_000)
ROUNDS, REQUESTS = 10, 30

Timers = Mapping[str, Callable[[], list[float]]]


@contextmanager
def two_databases(kind: str) -> Iterator[list[Location]]:
    if kind == "sqlite":
        with tempfile.TemporaryDirectory() as folder:
            yield [Path(folder, f"{size}.db") for size in SIZES]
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


def compare(smaller: Timers, larger: Timers) -> None:
    for name in smaller:
        # By turns, so that the machine's moods fall on both alike.
        rounds = [(smaller[name](), larger[name]()) for _ in range(ROUNDS)]
        small, large = (
            statistics.median(one for times in side for one in times)
            for side in zip(*rounds, strict=True)
        )
        print(f"{name}: median {small:.1f} ms, then {large:.1f} ms: {large / small:.2f} times")
