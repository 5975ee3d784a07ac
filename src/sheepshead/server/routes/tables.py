"""The routes of every table."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field
from pydantic_core import to_json

from sheepshead.bots.levels import Level
from sheepshead.game.views.fields import Event, HandRecord, TableView
from sheepshead.game.wire import LengthField, RuleChanges, RulesField
from sheepshead.server.bodies import Body, Seen
from sheepshead.server.callers import AtTable, Caller, Mover
from sheepshead.server.calls import CallAddress
from sheepshead.server.injection import use
from sheepshead.server.streaming import json_reply, streamed
from sheepshead.server.tables.use_cases import Settings, Shuffled, TableUseCases, Taken, WithCall

router = APIRouter(prefix="/api/tables")

Hexadecimal = Annotated[str, Field(pattern=r"^[0-9a-f]{1,64}$")]


class Move(Seen):
    action: str


class NextDeal(Body):
    rules: RulesField | None = None
    rule_changes: RuleChanges | None = None
    bots: Level | None = None
    length: LengthField | None = None
    players: int | None = None
    call: CallAddress = None


class Randomness(Body):
    hash: Hexadecimal
    randomness: Hexadecimal
    brief: bool = False


UseTables = Annotated[TableUseCases, use(TableUseCases)]


@router.get("", response_model=list[TableView])
async def list_tables(
    response: Response,
    tables: UseTables,
    caller: Caller,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    unfinished: bool = False,
    practice: bool = False,
) -> Response:
    """The caller's tables, newest first. With `practice`, the practice tables instead."""
    return await streamed(tables.own_tables(caller, limit, unfinished, practice), response)


@router.get("/{table_id}")
def look(table_id: str, tables: UseTables, caller: AtTable) -> WithCall:
    return tables.view(table_id, caller)


@router.post("/{table_id}/actions", response_model=TableView)
async def act(
    table_id: str, body: Move, response: Response, tables: UseTables, caller: Mover
) -> Response:
    """Answers once the move is stored. Sending it again does nothing twice."""
    view = await tables.move(table_id, caller, body.version, body.action)
    return json_reply(to_json(view), response)


@router.post("/{table_id}/settings")
def change_the_next_deal(
    table_id: str, body: NextDeal, tables: UseTables, caller: AtTable
) -> WithCall:
    """Sets the rules and the bots' level from the next deal on. The length and the number of
    players can change only before the first. A `call` holds at once."""
    return tables.configure(table_id, caller, Settings(**dict(body)))


@router.post("/{table_id}/randomness", response_model=Shuffled | Taken)
async def add_randomness(
    table_id: str, body: Randomness, response: Response, tables: UseTables, caller: AtTable
) -> Response:
    """Adds to the shuffle of the deal that has this hash. Being too late for it is no error. With
    `brief`, the reply leaves out the view."""
    reply = await tables.add_randomness(table_id, caller, body.hash, body.randomness, body.brief)
    return json_reply(to_json(reply), response)


@router.post("/{table_id}/leave")
def leave(table_id: str, tables: UseTables, caller: AtTable) -> dict[str, bool]:
    """Takes the table off the caller's list. A solo game ends; among friends a bot steps in."""
    tables.leave(table_id, caller)
    return {"left": True}


@router.get("/{table_id}/hands", response_model=list[HandRecord])
async def finished_hands(
    table_id: str,
    response: Response,
    tables: UseTables,
    caller: AtTable,
    first: Annotated[int, Query(ge=0)] = 1,
) -> Response:
    """In order, from the deal with the number `first`."""
    return await streamed(tables.finished_hands(table_id, caller, first), response)


@router.get("/{table_id}/events")
def poll_events(
    table_id: str, tables: UseTables, caller: AtTable, since: Annotated[int, Query(ge=0)] = 0
) -> list[Event]:
    """Up to 100 of the events that the socket at this address would send."""
    return tables.events(table_id, caller, since)
