"""Requests whose cost grows with what a guest sends or has stored. They must not hold up games."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from fastapi import Response
from pydantic_core import to_json

from sheepshead.server.limits import TooFast
from sheepshead.server.workers.worker_pool import WorkerPool

Answer = TypeVar("Answer")

MAX_WAITING_IMPORTS = 20
SECONDS_FOR_AN_IMPORT = 30.0


class SlowLane:
    def __init__(self) -> None:
        # One thread: more would only take turns at the interpreter from the games.
        self._thread = ThreadPoolExecutor(1, "slow-lane")
        self._process = WorkerPool(1, SECONDS_FOR_AN_IMPORT, niceness=10)

    async def run(self, work: Callable[[], Answer]) -> Answer:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def reply(self, work: Callable[[], object], response: Response) -> Response:
        """A large answer is turned into JSON here too."""
        return json_reply(await self.run(lambda: to_json(work())), response)

    async def run_apart(self, work: Callable[[], Answer]) -> Answer:
        """In a process of its own, for work that needs no database."""
        if self._process.waiting >= MAX_WAITING_IMPORTS:
            raise TooFast("Too many imports are waiting. Wait a moment, and try again.")
        return await asyncio.wrap_future(self._process.submit(work))

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._process.close()


def json_reply(body: bytes, response: Response) -> Response:
    """With the headers that the route's dependencies have set."""
    return Response(body, headers=response.headers, media_type="application/json")
