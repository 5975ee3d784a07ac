"""A table's two sockets. `events` sends whole views, for any program. `live` is the page's own: it
sends differences, and takes moves."""

import asyncio
from contextlib import aclosing, suppress
from typing import Annotated, Any

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect
from prometheus_client import Gauge
from pydantic_core import to_json

from sheepshead.game.failures import Unavailable
from sheepshead.game.refusals import NoSuchTable, Refusal
from sheepshead.game.views.differences import difference
from sheepshead.game.views.fields import Event, TableView
from sheepshead.server.context import Running, Services, guest_of
from sheepshead.server.feed import Feed
from sheepshead.server.limits import MAX_SOCKETS
from sheepshead.server.routes.tables import Move

router = APIRouter(prefix="/api/tables/{table_id}")

SECONDS_BETWEEN_PINGS = 0.2
_REFUSED, _TRY_LATER = 1008, 1013
_OPEN = Gauge("sheepshead_sockets", "Open sockets.")

Since = Annotated[int, Query(ge=0)]


class _WholeViews:
    def __init__(self, socket: WebSocket, services: Services, feed: Feed) -> None:
        self._socket, self._services, self._feed = socket, services, feed

    async def send(self, events: list[Event]) -> None:
        for event in events:
            await self._socket.send_text(to_json(event).decode())

    async def hear(self, text: str) -> None:
        """A page cannot see the protocol's own pings, so it sends one to learn that it is live."""
        if text == "ping":
            await self._socket.send_json({"version": self._feed.version, "type": "pong"})
        await asyncio.sleep(SECONDS_BETWEEN_PINGS)


class _Differences(_WholeViews):
    def __init__(self, socket: WebSocket, services: Services, feed: Feed) -> None:
        super().__init__(socket, services, feed)
        self._view: TableView | None = None
        feed.hear()

    async def send(self, events: list[Event]) -> None:
        brief: list[list[Any]] = []
        for event in events:
            changes, self._view = difference(self._view, event["view"]), event["view"]
            brief.append([event["type"], event["seat"], event["action"], event["said"], changes])
        await self._socket.send_text(to_json(brief).decode())

    async def hear(self, text: str) -> None:
        """A move's event is its answer. The page sends a refused one again by HTTP, to hear why."""
        self._feed.hear()
        if not text.startswith("{"):
            await super().hear(text)
            return
        table_id, guest_id = self._feed.table_id, self._feed.guest_id
        try:
            self._services.limits.moves.spend(guest_id)
            move = Move.model_validate_json(text)
            await self._services.scheduler.move(table_id, guest_id, move.version, move.parsed())
        except (Refusal, Unavailable, ValueError):
            await self._socket.send_json({"type": "refused"})
            await asyncio.sleep(SECONDS_BETWEEN_PINGS)


@router.websocket("/events")
async def events(socket: WebSocket, table_id: str, services: Running, since: Since = 0) -> None:
    await _serve(_WholeViews, socket, services, table_id, since)


@router.websocket("/live")
async def live(socket: WebSocket, table_id: str, services: Running, since: Since = 0) -> None:
    await _serve(_Differences, socket, services, table_id, since)


async def _serve(
    protocol: type[_WholeViews], socket: WebSocket, services: Services, table_id: str, since: int
) -> None:
    try:
        guest_id = await guest_of(socket, services) or ""
        table = await asyncio.to_thread(services.tables.visit, table_id, guest_id)
    except (NoSuchTable, Unavailable):
        await socket.close(_REFUSED)
        return
    open_sockets = services.limits.sockets
    open_sockets[guest_id] += 1
    try:
        with _OPEN.track_inprogress(), suppress(WebSocketDisconnect, RuntimeError):
            await socket.accept()
            if open_sockets[guest_id] > MAX_SOCKETS:
                await socket.close(_TRY_LATER, f"A player may have {MAX_SOCKETS} sockets open.")
            else:
                feed = Feed(
                    services.scheduler,
                    services.guests,
                    table_id,
                    guest_id,
                    min(since, table.version),
                )
                await _talk(socket, feed, protocol(socket, services, feed))
    finally:
        open_sockets[guest_id] -= 1
        if not open_sockets[guest_id]:
            del open_sockets[guest_id]


async def _talk(socket: WebSocket, feed: Feed, protocol: _WholeViews) -> None:
    async def send_events() -> None:
        async with aclosing(feed.runs()) as runs:
            async for run in runs:
                await protocol.send(run)
                # Or its views would be kept until the next, for the garbage collector to visit.
                run.clear()

    async def listen() -> None:
        while (message := await socket.receive())["type"] != "websocket.disconnect":
            await protocol.hear(message.get("text") or "")

    tasks = [asyncio.create_task(send_events()), asyncio.create_task(listen())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
        await socket.close(_TRY_LATER, "The page has been silent for too long.")
    except NoSuchTable as error:
        await socket.close(_REFUSED, str(error))
    except Unavailable:
        await socket.close(_TRY_LATER, "The database is away.")
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
