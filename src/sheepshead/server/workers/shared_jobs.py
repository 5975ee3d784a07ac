"""Work that many requests may want at once, and that is done once for all of them."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from functools import partial
from typing import Any, Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Answer = TypeVar("Answer")


class SharedJobs(Generic[Key, Answer]):
    """Use it from one event loop."""

    def __init__(self, work: Callable[[Key], Coroutine[Any, Any, Answer]]) -> None:
        self._work = work
        self.under_way: dict[Key, asyncio.Task[Answer]] = {}

    async def answer(self, key: Key) -> Answer:
        """The work goes on if the caller gives up."""
        if key not in self.under_way:
            self.under_way[key] = asyncio.create_task(self._work(key))
            self.under_way[key].add_done_callback(partial(self._forget, key))
        return await asyncio.shield(self.under_way[key])

    def _forget(self, key: Key, task: asyncio.Task[Answer]) -> None:
        del self.under_way[key]
        if not task.cancelled():
            # Or a failure that everyone had given up on would be logged as an error.
            task.exception()
