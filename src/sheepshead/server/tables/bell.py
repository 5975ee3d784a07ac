"""Tells a table's open pages, on every server, that its talk has changed. Talk is outside the log,
so no event says so. A ring carries nothing, and each page then asks for what it may read."""

import asyncio
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from sheepshead.server.store.database import Database

_MARK = "+"
"""Sets a ring apart from a notice that a table's log has grown."""


class Bell:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._wakers: dict[str, list[Callable[[], object]]] = {}
        self._lock = threading.Lock()

    def ring(self, table_ids: Sequence[str]) -> None:
        """Once this thread's transaction has committed."""
        with self._database.writing() as connection:
            self._database.notify(connection, [_MARK + table_id for table_id in table_ids])
            self._database.once_committed(partial(self._wake, table_ids))

    def hear(self, notice: str | None) -> bool:
        """Takes another server's notice, or None if some were lost. Says whether it was a ring."""
        if notice is None:
            self._wake(None)
        elif notice.startswith(_MARK):
            self._wake([notice.removeprefix(_MARK)])
            return True
        return False

    @contextmanager
    def listening(self, table_id: str) -> Iterator[asyncio.Event]:
        """In the event loop. Each ring sets the event."""
        rung = asyncio.Event()
        waker = partial(asyncio.get_running_loop().call_soon_threadsafe, rung.set)
        with self._lock:
            self._wakers.setdefault(table_id, []).append(waker)
        try:
            yield rung
        finally:
            with self._lock:
                self._wakers[table_id].remove(waker)
                if not self._wakers[table_id]:
                    del self._wakers[table_id]

    def _wake(self, table_ids: Sequence[str] | None) -> None:
        with self._lock:
            rung = self._wakers if table_ids is None else table_ids
            wakers = [waker for table_id in rung for waker in self._wakers.get(table_id, ())]
        for wake in wakers:
            # A request may outlast the event loop.
            with suppress(RuntimeError):
                wake()
