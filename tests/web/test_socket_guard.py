"""A socket whose other end has stopped reading is cut off, and one that reads again is not."""

import asyncio
from unittest.mock import Mock

import pytest

from sheepshead.server.process import socket_guard


@pytest.mark.parametrize(
    ("next_event", "cut_off"),
    [(None, True), (("resume_writing",), False), (("connection_lost", None), False)],
)
def test_a_full_buffer_is_waited_for_only_so_long(monkeypatch, next_event, cut_off):
    monkeypatch.setattr(socket_guard, "SECONDS_TO_READ", 0)
    transport, protocol = Mock(asyncio.Transport), Mock(asyncio.Protocol)

    async def stall():
        guard = socket_guard.SocketGuard(lambda: protocol)
        guard.connection_made(transport)
        guard.pause_writing()
        if next_event:
            getattr(guard, next_event[0])(*next_event[1:])
        await asyncio.sleep(0.001)

    asyncio.run(stall())
    assert transport.abort.called == cut_off
    heard = [call[0] for call in protocol.method_calls]
    assert heard == ["connection_made", "pause_writing", *(next_event or ())[:1]]
