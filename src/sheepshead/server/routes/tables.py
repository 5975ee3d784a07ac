"""The routes of every table."""

import asyncio
from collections.abc import Iterator
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field
from pydantic_core import to_json

from sheepshead.bots.levels import Level
from sheepshead.game.commands import dealing, playing
from sheepshead.game.model.entries import Entry
from sheepshead.game.model.table import NEXT, Table
from sheepshead.game.views.fields import Event, HandRecord, Sent, TableView
from sheepshead.game.views.table_view import record_of
from sheepshead.game.wire import LengthField, RuleChanges, RulesField
from sheepshead.rules.actions import parse_action
from sheepshead.server.bodies import Body, Seen
from sheepshead.server.context import AtTable, Caller, Mover, Running
from sheepshead.server.limits import UNFINISHED
from sheepshead.server.streaming import json_array, json_reply, streamed

router = APIRouter(prefix="/api/tables")

Hexadecimal = Annotated[str, Field(pattern=r"^[0-9a-f]{1,64}$")]


class Move(Seen):
    action: str

    def parsed(self) -> playing.Move:
        return NEXT if self.action.strip().lower() == NEXT else parse_action(self.action)


class NextDeal(Body):
    rules: RulesField | None = None
    rule_changes: RuleChanges | None = None
    bots: Level | None = None
    length: LengthField | None = None
    players: int | None = None


class Randomness(Body):
    hash: Hexadecimal
    randomness: Hexadecimal
    brief: bool = False


class Taken(Sent):
    taken: bool
    """False if the cards had already been dealt without this randomness."""


class Shuffled(TableView, Taken):
    pass


@router.get("", response_model=list[TableView])
async def list_tables(
    response: Response,
    services: Running,
    caller: Caller,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    unfinished: bool = False,
) -> Response:
    """The caller's tables, newest first."""
    stages = UNFINISHED if unfinished else ()
    seats = services.tables.seats
    table_ids = await asyncio.to_thread(seats.tables_of, caller, limit, stages) if caller else []

    def views() -> Iterator[TableView]:
        tables = map(services.tables.load, table_ids)
        listed = (table for table in tables if not (unfinished and table.winners))
        return (services.view(table, caller or "") for table in listed)

    return await streamed(services.jobs.stream(json_array(views()), caller or ""), response)


@router.get("/{table_id}")
def look(table_id: str, services: Running, caller: AtTable) -> TableView:
    return services.view(services.tables.visit(table_id, caller), caller)


@router.post("/{table_id}/actions", response_model=TableView)
async def act(
    table_id: str, body: Move, response: Response, services: Running, caller: Mover
) -> Response:
    """Answers once the move is stored. Sending it again does nothing twice."""
    table = await services.scheduler.move(table_id, caller, body.version, body.parsed())
    view = await services.database.read_briefly(partial(services.view, table, caller))
    return json_reply(to_json(view), response)


@router.post("/{table_id}/settings")
def change_the_next_deal(
    table_id: str, body: NextDeal, services: Running, caller: AtTable
) -> TableView:
    """Sets the rules and the bots' level from the next deal on. The length and the number of
    players can change only before the first."""

    def configure(table: Table) -> Entry:
        rules = body.rules
        if body.rule_changes:
            rules = (rules or table.next_rules).changed(body.rule_changes)
        return playing.configure(table, caller, rules, body.bots, body.length, body.players)

    return services.request(table_id, caller, configure)


@router.post("/{table_id}/randomness", response_model=Shuffled | Taken)
async def add_randomness(
    table_id: str, body: Randomness, response: Response, services: Running, caller: AtTable
) -> Response:
    """Adds to the shuffle of the deal that has this hash. Being too late for it is no error. With
    `brief`, the reply leaves out the view."""
    table = await services.scheduler.request(
        table_id,
        caller,
        lambda table: dealing.add_randomness(table, caller, body.hash, body.randomness),
    )
    reply = Taken(taken=dealing.has_randomness(table, body.hash, body.randomness))
    if not body.brief:
        view = await services.database.read_briefly(partial(services.view, table, caller))
        reply = Shuffled(**view, **reply)
    return json_reply(to_json(reply), response)


@router.post("/{table_id}/leave")
def leave(table_id: str, services: Running, caller: AtTable) -> dict[str, bool]:
    """Takes the table off the caller's list. A solo game ends; among friends a bot steps in."""

    def leave_and_put_away() -> None:
        services.tables.request(table_id, caller, lambda table: playing.leave(table, caller))
        services.tables.seats.put_away(table_id, caller)

    services.database.atomically(leave_and_put_away)
    return {"left": True}


@router.get("/{table_id}/hands", response_model=list[HandRecord])
async def finished_hands(
    table_id: str, response: Response, services: Running, caller: AtTable
) -> Response:
    def records() -> Iterator[HandRecord]:
        chair = services.tables.visit(table_id, caller).members.get(caller)
        finished = services.tables.log.finished_hands(table_id)
        yield from (record_of(hand, chair) for hand in finished)

    return await streamed(services.jobs.stream(json_array(records()), caller), response)


@router.get("/{table_id}/events")
def poll_events(
    table_id: str, services: Running, caller: AtTable, since: Annotated[int, Query(ge=0)] = 0
) -> list[Event]:
    """Up to 100 of the events that the socket at this address would send."""
    return services.events(table_id, caller, since)
