"""Cuts off a socket that floods or stops reading. uvicorn alone would answer the protocol's pings
into a buffer without end, and wait for ever to flush it."""

import asyncio

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

MAX_MESSAGE_BYTES = 1024
MAX_BYTES_AT_ONCE, BYTES_A_SECOND = 32 * 1024, 5 * 1024
SECONDS_TO_READ = 30


class GuardedSocket(WebSocketsSansIOProtocol):
    _spent = _counted_at = 0.0
    _stalled: asyncio.TimerHandle | None = None

    def data_received(self, data: bytes) -> None:
        now = self.loop.time()
        self._spent = max(0, self._spent - (now - self._counted_at) * BYTES_A_SECOND)
        allowed = data[: int(MAX_BYTES_AT_ONCE - self._spent)]
        self._spent, self._counted_at = self._spent + len(allowed), now
        # Read as far as is allowed, so that one large message is refused with its own code.
        super().data_received(allowed)
        if len(allowed) < len(data) and not self.transport.is_closing():
            self.transport.abort()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stalled = self.loop.call_later(SECONDS_TO_READ, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stalled:
            self._stalled.cancel()
