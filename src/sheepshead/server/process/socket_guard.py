"""Cuts off a socket that floods or stops reading. uvicorn alone would answer the protocol's pings
into a buffer without end, and wait for ever to flush it."""

import asyncio
from collections.abc import Callable
from typing import Any, cast

MAX_MESSAGE_BYTES = 1024
MAX_BYTES_AT_ONCE, BYTES_A_SECOND = 32 * 1024, 5 * 1024
SECONDS_TO_READ = 30


class SocketGuard(asyncio.Protocol):
    """Stands between a connection and the protocol that serves it. It knows nothing of that
    protocol but asyncio's own interface."""

    _transport: asyncio.Transport

    def __init__(self, new_protocol: Callable[..., asyncio.Protocol], **arguments: Any) -> None:
        self._guarded = new_protocol(**arguments)
        self._loop = asyncio.get_running_loop()
        self._spent = self._counted_at = 0.0
        self._stalled: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._guarded.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        now = self._loop.time()
        self._spent = max(0, self._spent - (now - self._counted_at) * BYTES_A_SECOND)
        allowed = data[: int(MAX_BYTES_AT_ONCE - self._spent)]
        self._spent, self._counted_at = self._spent + len(allowed), now
        # Read as far as is allowed, so that one large message is refused with its own code.
        self._guarded.data_received(allowed)
        if len(allowed) < len(data) and not self._transport.is_closing():
            self._transport.abort()

    def eof_received(self) -> bool | None:
        return self._guarded.eof_received()

    def pause_writing(self) -> None:
        self._guarded.pause_writing()
        self._stalled = self._loop.call_later(SECONDS_TO_READ, self._transport.abort)

    def resume_writing(self) -> None:
        self._stop_waiting()
        self._guarded.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        self._guarded.connection_lost(exc)

    def _stop_waiting(self) -> None:
        if self._stalled:
            self._stalled.cancel()


def guarding(protocol: type[asyncio.Protocol]) -> type[asyncio.Protocol]:
    """A class for uvicorn's `ws` setting, which serves each socket by `protocol` behind a guard."""

    class Guarded(SocketGuard):
        def __init__(self, **arguments: Any) -> None:
            super().__init__(protocol, **arguments)

    return Guarded
