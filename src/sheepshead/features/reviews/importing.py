"""Reads what someone has brought, a few hands at a time, in a worker process."""

from collections import Counter
from functools import partial

from sheepshead.formats.imports import Imported, links_to_records
from sheepshead.server.limits import TooFast
from sheepshead.server.workers.jobs import Jobs, Priority

HANDS_AT_ONCE = 50
MAX_FOR_AN_ADDRESS, MAX_IN_ALL = 10, 100
"""Imports under way. Each holds its file in memory."""


class Importer:
    """Use it from one event loop."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._under_way: Counter[str] = Counter()

    async def read(self, data: bytes, address: str) -> list[Imported]:
        """Raises `MalformedInput` or `IllegalAction` for the first hand that cannot be opened."""
        if self._under_way[address] >= MAX_FOR_AN_ADDRESS or self._under_way.total() >= MAX_IN_ALL:
            raise TooFast("Too many imports are waiting. Wait a moment, and try again.")
        self._under_way += Counter([address])
        try:
            return await self._read(data, address)
        finally:
            self._under_way -= Counter([address])

    async def _read(self, data: bytes, address: str) -> list[Imported]:
        hands: list[Imported] = []
        while True:
            work = partial(links_to_records, data, len(hands), HANDS_AT_ONCE)
            found = await self._jobs.think(work, Priority.ASKED, address)
            if isinstance(found, Exception):
                raise found
            hands += found
            if len(found) < HANDS_AT_ONCE:
                return hands
