"""A server's time of day, moved by a test through a file that both have mapped."""

import mmap
import time
from pathlib import Path

CLOCK = "TEST_CLOCK"


def _seconds_ahead(file: Path) -> "memoryview[float]":
    with file.open("r+b") as opened:
        return memoryview(mmap.mmap(opened.fileno(), 8)).cast("d")


def follow(file: Path) -> None:
    """In the server."""
    ahead, true_time = _seconds_ahead(file), time.time
    time.time = lambda: true_time() + ahead[0]


class Clock:
    def __init__(self, file: Path, env: dict[str, str]) -> None:
        file.write_bytes(bytes(8))
        env[CLOCK] = str(file)
        self._ahead = _seconds_ahead(file)

    def advance(self, seconds: float) -> None:
        self._ahead[0] += seconds

    def set(self, moment: float) -> None:
        self._ahead[0] = moment - time.time()
