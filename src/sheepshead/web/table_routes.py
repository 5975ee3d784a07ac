"""The routes of a table."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from sheepshead.bots.levels import DEFAULT_LEVEL, Level
from sheepshead.coach.hints import Hint
from sheepshead.coach.links import code_for
from sheepshead.rules.game import Length
from sheepshead.rules.records import from_record
from sheepshead.tables.models import Event, HandRecord, TableView
from sheepshead.tables.views import record_of
from sheepshead.web.context import Caller, Running, enrol
from sheepshead.wire import LengthField, RulesField

router = APIRouter(prefix="/api/tables")


class Body(BaseModel):
    model_config = ConfigDict(strict=True)


class NewTable(Body):
    rules: RulesField
    bots: Level = DEFAULT_LEVEL
    length: LengthField | None = None


class Seen(Body):
    version: int = Field(ge=0)


class Move(Seen):
    action: str


class NextDeal(Body):
    rules: RulesField | None = None
    bots: Level | None = None


@router.post("", status_code=201)
async def start_a_game(
    body: NewTable, request: Request, response: Response, services: Running, caller: Caller
) -> TableView:
    guest_id = caller or await enrol(request, response, services)
    services.limits.tables.spend(guest_id)

    def start() -> TableView:
        table = services.tables.create(guest_id, body.rules, body.bots, body.length or Length())
        return services.view(table, guest_id)

    return await asyncio.to_thread(start)


@router.get("")
def list_tables(
    services: Running, caller: Caller, limit: Annotated[int, Query(ge=1, le=1000)] = 100
) -> list[TableView]:
    """The caller's tables, newest first."""
    table_ids = services.tables.log.tables_of(caller, limit) if caller else []
    return [services.view(services.tables.load(table_id), caller) for table_id in table_ids]


@router.get("/{table_id}")
def look(table_id: str, services: Running, caller: Caller) -> TableView:
    return services.view(services.tables.load(table_id), caller)


@router.post("/{table_id}/actions")
def act(table_id: str, body: Move, services: Running, caller: Caller) -> TableView:
    """Answers once the move is stored. Sending it again does nothing twice."""
    return services.view(services.tables.act(table_id, caller, body.version, body.action), caller)


@router.post("/{table_id}/undo")
def undo(table_id: str, body: Seen, services: Running, caller: Caller) -> TableView:
    """Goes back to the caller's last real choice in this hand, and marks the hand as assisted."""
    return services.view(services.tables.undo(table_id, caller, body.version), caller)


@router.post("/{table_id}/hint")
async def hint(table_id: str, services: Running, caller: Caller) -> Hint:
    """The expert's choice for the caller's turn. It marks the hand as assisted."""
    services.limits.hints.spend(caller or "")
    view = await asyncio.to_thread(services.tables.view_for_hint, table_id, caller)
    return await services.desk.hint(view)


@router.post("/{table_id}/settings")
def change_the_next_deal(
    table_id: str, body: NextDeal, services: Running, caller: Caller
) -> TableView:
    """Sets the rules and the bots' level, from the next deal on."""
    return services.view(services.tables.configure(table_id, caller, body.rules, body.bots), caller)


@router.get("/{table_id}/hands")
def finished_hands(table_id: str, services: Running, caller: Caller) -> list[HandRecord]:
    _, seat = services.tables.seated(table_id, caller)
    records = []
    for number, stored in services.tables.log.finished_hands(table_id):
        hand = from_record(stored)
        records.append(record_of(hand, number, code_for(hand, seat), stored.get("assisted", False)))
    return records


@router.get("/{table_id}/events")
def poll_events(
    table_id: str, services: Running, caller: Caller, since: Annotated[int, Query(ge=0)] = 0
) -> list[Event]:
    """Up to 100 of the events that the socket at this address would send."""
    services.tables.seated(table_id, caller)
    return services.events(table_id, caller, since)
