"""A table's two sockets. `events` sends whole views, for any program. `live` is the page's own: it
sends differences, says when there is talk, and takes moves and randomness."""

import asyncio
from contextlib import aclosing, suppress
from typing import Annotated

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect
from prometheus_client import Gauge
from pydantic import Field, TypeAdapter
from pydantic_core import to_json

from sheepshead.game.failures import Unavailable
from sheepshead.game.model.steps import Step
from sheepshead.game.refusals import NoSuchTable, Refusal
from sheepshead.game.views.events import ChangeWriter, EventWriter
from sheepshead.server.callers import guest_of
from sheepshead.server.feed import Feed
from sheepshead.server.guests.cookies import own_token
from sheepshead.server.limits import MAX_SOCKETS
from sheepshead.server.routes.tables import Move, Randomness, UseTables
from sheepshead.server.tables.use_cases import TableUseCases

router = APIRouter(prefix="/api/tables/{table_id}")

SECONDS_BETWEEN_PINGS = 0.2
_REFUSED, _TRY_LATER = 1008, 1013
_OPEN = Gauge("sheepshead_sockets", "Open sockets.")
_REQUEST: TypeAdapter[Move | Randomness] = TypeAdapter(
    Annotated[Move | Randomness, Field(union_mode="left_to_right")]
)

Since = Annotated[int, Query(ge=0)]


class _WholeViews:
    def __init__(self, socket: WebSocket, tables: TableUseCases, feed: Feed) -> None:
        self._socket, self._tables, self._feed = socket, tables, feed
        self._next_ping_at = 0.0
        self._events = EventWriter(feed.guest_id)

    async def send(self, steps: list[Step]) -> None:
        for event in self._events.events(steps, self._feed.names, self._feed.faces):
            await self._socket.send_text(to_json(event).decode())

    async def hear(self, text: str) -> None:
        """A page cannot see the protocol's own pings, so it sends one to learn that it is live."""
        # The wait comes before the next ping, so that a move which follows this one is not held up.
        now = asyncio.get_running_loop().time
        await asyncio.sleep(self._next_ping_at - now())
        self._next_ping_at = now() + SECONDS_BETWEEN_PINGS
        if text == "ping":
            await self._socket.send_json({"version": self._feed.version, "type": "pong"})


class _Differences(_WholeViews):
    def __init__(self, socket: WebSocket, tables: TableUseCases, feed: Feed) -> None:
        super().__init__(socket, tables, feed)
        self._changes = ChangeWriter(feed.guest_id)
        feed.hear()

    async def send(self, steps: list[Step]) -> None:
        text = to_json(self._changes.changes(steps, self._feed.names, self._feed.faces)).decode()
        # The tables of one commit all write their text before any sends, which is quicker.
        await asyncio.sleep(0)
        await self._socket.send_text(text)

    async def hear(self, text: str) -> None:
        """A move's event is its answer. The page sends a refused one again by HTTP, to hear why."""
        self._feed.hear()
        if not text.startswith("{"):
            await super().hear(text)
            return
        try:
            self._tables.count_a_move(self._feed.guest_id)
            request = _REQUEST.validate_json(text)
            if isinstance(request, Move):
                await self._tables.move_by_socket(self._feed, request.version, request.action)
            else:
                await self._add_randomness(request)
        except (Refusal, Unavailable, ValueError):
            await self._socket.send_json({"type": "refused"})
            await asyncio.sleep(SECONDS_BETWEEN_PINGS)

    async def _add_randomness(self, request: Randomness) -> None:
        feed, randomness = self._feed, request.randomness
        reply = await self._tables.add_randomness(
            feed.table_id, feed.guest_id, request.hash, randomness, brief=True
        )
        answer = {"type": "taken" if reply["taken"] else "refused", "randomness": randomness}
        await self._socket.send_json(answer)


@router.websocket("/events")
async def events(socket: WebSocket, table_id: str, tables: UseTables, since: Since = 0) -> None:
    await _serve(_WholeViews, socket, tables, table_id, since)


@router.websocket("/live")
async def live(socket: WebSocket, table_id: str, tables: UseTables, since: Since = 0) -> None:
    await _serve(_Differences, socket, tables, table_id, since)


async def _serve(
    protocol: type[_WholeViews], socket: WebSocket, tables: TableUseCases, table_id: str, since: int
) -> None:
    try:
        guest_id = await guest_of(socket) or ""
        feed = await tables.feed(table_id, guest_id, own_token(socket) or "", since)
    except (NoSuchTable, Unavailable):
        await socket.close(_REFUSED)
        return
    with (
        tables.socket_of(feed.guest_id) as is_allowed,
        _OPEN.track_inprogress(),
        suppress(WebSocketDisconnect, RuntimeError),
    ):
        await socket.accept()
        if is_allowed:
            await _talk(socket, feed, protocol(socket, tables, feed))
        else:
            await socket.close(_TRY_LATER, f"A player may have {MAX_SOCKETS} sockets open.")


async def _talk(socket: WebSocket, feed: Feed, protocol: _WholeViews) -> None:
    async def send_events() -> None:
        async with aclosing(feed.runs()) as runs:
            async for run in runs:
                await protocol.send(run)
                # Or its tables would be kept until the next, for the garbage collector to visit.
                run.clear()

    async def listen() -> None:
        while (message := await socket.receive())["type"] != "websocket.disconnect":
            await protocol.hear(message.get("text") or "")

    async def pass_on_rings() -> None:
        async with aclosing(feed.rings()) as rings:
            async for _ in rings:
                await socket.send_json({"type": "talk"})

    tasks = [asyncio.create_task(send_events()), asyncio.create_task(listen())]
    if isinstance(protocol, _Differences):
        tasks.append(asyncio.create_task(pass_on_rings()))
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
