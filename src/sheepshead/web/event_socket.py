"""A seat's events, live. The socket only ever re-reads the log, so it cannot miss or invent one."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect

from sheepshead.store.database import Unavailable
from sheepshead.tables.refusals import NoSuchTable
from sheepshead.tables.service import EVENTS_AT_ONCE
from sheepshead.web.context import Running, Services, guest_of

router = APIRouter()

SECONDS_BETWEEN_PINGS = 0.2


@router.websocket("/api/tables/{table_id}/events")
async def events(
    socket: WebSocket, table_id: str, services: Running, since: Annotated[int, Query(ge=0)] = 0
) -> None:
    try:
        guest_id = await guest_of(socket, services)
        table, _ = await asyncio.to_thread(services.tables.seated, table_id, guest_id)
    except (NoSuchTable, Unavailable):
        await socket.close(1008)
        return
    await socket.accept()
    feed = _Feed(socket, services, table_id, guest_id, min(since, table.version))
    tasks = [asyncio.create_task(feed.send_events()), asyncio.create_task(feed.answer_pings())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        with suppress(WebSocketDisconnect, Unavailable, RuntimeError):
            done.pop().result()
    finally:
        for task in tasks:
            task.cancel()


class _Feed:
    def __init__(
        self, socket: WebSocket, services: Services, table_id: str, guest_id: str | None, since: int
    ) -> None:
        self._socket, self._services = socket, services
        self._table_id, self._guest_id, self._version = table_id, guest_id, since

    async def send_events(self) -> None:
        with self._services.driver.watching(self._table_id) as changed:
            while True:
                changed.clear()
                events = await asyncio.to_thread(
                    self._services.events, self._table_id, self._guest_id, self._version
                )
                for event in events:
                    await self._socket.send_text(event.model_dump_json())
                    self._version = event.version
                if len(events) < EVENTS_AT_ONCE:
                    await changed.wait()

    async def answer_pings(self) -> None:
        """A page cannot see the protocol's own pings, so it sends one to learn that it is live."""
        while (message := await self._socket.receive())["type"] != "websocket.disconnect":
            if message.get("text") == "ping":
                await self._socket.send_json({"version": self._version, "type": "pong"})
            await asyncio.sleep(SECONDS_BETWEEN_PINGS)
