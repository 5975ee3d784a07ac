"""What a guest does at any kind of table. Each raises `NoSuchTable` unless the guest is at it."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, NotRequired, cast

from sheepshead.bots.levels import Level
from sheepshead.game.commands import dealing, playing
from sheepshead.game.model.entries import Entry
from sheepshead.game.model.table import Table
from sheepshead.game.views.events import EventWriter
from sheepshead.game.views.fields import Event, HandRecord, Sent, TableView
from sheepshead.game.views.table_view import record_of
from sheepshead.game.wire import RuleChanges
from sheepshead.rules.game import Length
from sheepshead.rules.options import Rules
from sheepshead.server.calls import STARTED_AS, Call, Calls
from sheepshead.server.feed import Feed
from sheepshead.server.limits import MAX_SOCKETS, UNFINISHED
from sheepshead.server.services import Services
from sheepshead.server.streaming import json_array
from sheepshead.server.table_access import view_for


class Settings(NamedTuple):
    """For the next deal. What is None stays as it is."""

    rules: Rules | None
    rule_changes: RuleChanges | None
    bots: Level | None
    length: Length | None
    players: int | None
    call: str | None


class Taken(Sent):
    taken: bool
    """False if the cards had already been dealt without this randomness."""


class Shuffled(TableView, Taken):
    pass


class WithCall(TableView):
    call: NotRequired[Call]
    """If there is one that the caller may see. It is outside the log, so no event has it."""


class TableUseCases:
    def __init__(self, services: Services) -> None:
        self._services, self._tables = services, services.tables
        self._calls: Calls = services.started[STARTED_AS]

    def own_tables(
        self, guest_id: str | None, limit: int, unfinished: bool, practice: bool
    ) -> AsyncIterator[bytes]:
        """The JSON of the guest's views, newest first: of games, or else of practice tables."""
        own, stages = guest_id or "", UNFINISHED if unfinished else ()
        listed = self._tables.seats.practice_of if practice else self._tables.seats.tables_of

        def views() -> Iterator[TableView]:
            for table in map(self._tables.load, listed(own, limit, stages)):
                if not (unfinished and table.winners):
                    yield view_for(self._services, table, own)

        return self._services.jobs.stream(json_array(views()), own)

    def view(self, table_id: str, guest_id: str) -> WithCall:
        return self._with_call(self._tables.visit(table_id, guest_id), guest_id)

    async def move(self, table_id: str, guest_id: str, version: int, action: str) -> TableView:
        """Gives the view once the move is stored."""
        table = await self._services.scheduler.move(
            table_id, guest_id, version, playing.move_in(action)
        )
        return await self._view_of(table, guest_id)

    def configure(self, table_id: str, guest_id: str, settings: Settings) -> WithCall:
        def decide(table: Table) -> Entry:
            rules, changes, bots, length, players, _ = settings
            if changes:
                rules = (rules or table.next_rules).changed(changes)
            return playing.configure(table, guest_id, rules, bots, length, players)

        def change() -> Table:
            table = self._tables.request(table_id, guest_id, decide)
            if settings.call is not None:
                self._calls.hold(table, guest_id, settings.call)
            return table

        return self._with_call(self._services.database.atomically(change), guest_id)

    async def add_randomness(
        self, table_id: str, guest_id: str, deal_hash: str, randomness: str, brief: bool
    ) -> Taken | Shuffled:
        def decide(table: Table) -> Entry | None:
            return dealing.add_randomness(table, guest_id, deal_hash, randomness)

        table = await self._services.scheduler.request(table_id, guest_id, decide)
        taken = Taken(taken=dealing.has_randomness(table, deal_hash, randomness))
        return taken if brief else Shuffled(**await self._view_of(table, guest_id), **taken)

    def leave(self, table_id: str, guest_id: str) -> None:
        def leave_and_put_away() -> None:
            self._tables.request(table_id, guest_id, partial(playing.leave, guest_id=guest_id))
            self._tables.seats.put_away(table_id, guest_id)

        self._services.database.atomically(leave_and_put_away)

    def finished_hands(self, table_id: str, guest_id: str, first: int) -> AsyncIterator[bytes]:
        """The JSON of their records, in order from the deal with the number `first`."""

        def records() -> Iterator[HandRecord]:
            chair = self._tables.visit(table_id, guest_id).members.get(guest_id)
            for hand in self._tables.log.finished_hands(table_id, first):
                yield record_of(hand, chair)

        return self._services.jobs.stream(json_array(records()), guest_id)

    def events(self, table_id: str, guest_id: str, since: int) -> list[Event]:
        """Up to `EVENTS_AT_ONCE` of the events after that version."""
        steps = self._tables.steps_after(self._tables.visit(table_id, guest_id), since)
        everyone = {guest for step in steps for guest in step.table.known}
        names, faces = self._services.guests.names_and_faces(everyone) if everyone else ({}, {})
        return EventWriter(guest_id).events(steps, names, faces)

    async def feed(self, table_id: str, guest_id: str, cookie: str, since: int) -> Feed:
        """The events after that version, and all that are to come, for a socket."""
        table = await asyncio.to_thread(self._tables.visit, table_id, guest_id)
        scheduler, guests = self._services.scheduler, self._services.guests
        return Feed(scheduler, guests, table_id, guest_id, cookie, min(since, table.version))

    @contextmanager
    def socket_of(self, guest_id: str) -> Iterator[bool]:
        """Counts one more open socket for the guest, and gives whether that is within the limit."""
        open_sockets = self._services.limits.sockets
        open_sockets[guest_id] += 1
        try:
            yield open_sockets[guest_id] <= MAX_SOCKETS
        finally:
            open_sockets[guest_id] -= 1
            if not open_sockets[guest_id]:
                del open_sockets[guest_id]

    def count_a_move(self, guest_id: str) -> None:
        """For one that came by socket. Raises `TooFast` over the limit."""
        self._services.limits.moves.spend(guest_id)

    async def move_by_socket(self, feed: Feed, version: int, action: str) -> None:
        """Like `move`, with no view: the feed will bring the move's event."""
        await self._services.scheduler.move(
            feed.table_id, feed.guest_id, version, playing.move_in(action)
        )

    def _with_call(self, table: Table, guest_id: str) -> WithCall:
        view = cast(WithCall, view_for(self._services, table, guest_id))
        if call := self._calls.shown_to(table, guest_id):
            view["call"] = call
        return view

    async def _view_of(self, table: Table, guest_id: str) -> TableView:
        view = partial(view_for, self._services, table, guest_id)
        return await self._services.database.read_briefly(view)
