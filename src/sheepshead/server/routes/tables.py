"""The routes of every table."""

import asyncio
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field
from pydantic_core import to_json

from sheepshead.bots.levels import DEFAULT_LEVEL, Level
from sheepshead.coach.hints import Hint
from sheepshead.features.history.graded_hands import GameOverview, overview_of
from sheepshead.features.history.results import StoredHand
from sheepshead.features.history.score_sheet import ScoreSheet, score_sheet
from sheepshead.game.commands import dealing, playing
from sheepshead.game.model.chairs import chairs_for
from sheepshead.game.model.entries import Entry
from sheepshead.game.model.kinds import FRIENDS, SOLO
from sheepshead.game.model.presence import DEFAULT_GRACE, MAX_GRACE, MIN_GRACE
from sheepshead.game.model.table import NEXT, Table
from sheepshead.game.views.fields import Event, HandRecord, Sent, TableView
from sheepshead.game.views.table_view import record_of
from sheepshead.game.wire import LengthField, RuleChanges, RulesField
from sheepshead.rules.actions import parse_action
from sheepshead.rules.errors import MalformedInput
from sheepshead.rules.game import Length
from sheepshead.rules.options import Rules
from sheepshead.server.bodies import Body
from sheepshead.server.context import AtTable, Caller, Key, Running, Services, enrol
from sheepshead.server.guests.profile import Name
from sheepshead.server.limits import UNFINISHED
from sheepshead.server.slow_lane import json_reply
from sheepshead.server.store.log import LATEST

router = APIRouter(prefix="/api/tables")

Grace = Annotated[int, Field(ge=MIN_GRACE, le=MAX_GRACE)]
QUICK_LIST = 20
"""The most tables that a page asks for."""
Hexadecimal = Annotated[str, Field(pattern=r"^[0-9a-f]{1,64}$")]


class NewTable(Body):
    rules: RulesField | None = Field(default=None, description="Needed, unless a club has them.")
    club: str | None = None
    bots: Level = DEFAULT_LEVEL
    length: LengthField | None = None
    players: int | None = None
    friends: bool | None = None
    name: Name | None = None
    grace: Grace | None = None
    wait_for_randomness: bool | None = None


class Seen(Body):
    version: int = Field(ge=0)


class Move(Seen):
    action: str

    def parsed(self) -> playing.Move:
        return NEXT if self.action.strip().lower() == NEXT else parse_action(self.action)


class Question(Body):
    about: str | None = Field(default=None, description="An action to compare the hint with.")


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


@router.post("", status_code=201)
async def start_a_game(
    body: NewTable,
    request: Request,
    response: Response,
    services: Running,
    caller: Caller,
    key: Key,
) -> TableView:
    # Tried first, so that someone who is refused is not made a guest.
    rules = await asyncio.to_thread(_rules_for, body, services, caller)
    chairs_for(rules, body.players)
    guest_id = caller or await enrol(request, response, services)
    kind = FRIENDS if body.friends else SOLO
    length, grace = body.length or Length(), body.grace or DEFAULT_GRACE

    def start() -> TableView:
        services.limits.tables.spend(guest_id)
        services.make_room(guest_id, body.name)
        opened = dealing.undealt(
            kind, guest_id, rules, length, body.bots, grace, body.players, body.club
        )
        waits = kind.shared or body.wait_for_randomness
        table = services.tables.open(guest_id, opened if waits else dealing.dealt_at_once(opened))
        if body.club:
            services.clubs.list_table(body.club, table.id)
        return services.view(table, guest_id)

    return await asyncio.to_thread(services.once, guest_id, key, start)


def _rules_for(body: NewTable, services: Services, caller: str | None) -> Rules:
    if body.club is not None:
        club = services.clubs.for_member(body.club, caller)
        if not body.friends:
            raise MalformedInput('A club’s table needs "friends": true.')
        return body.rules or club.rules
    if body.rules is None:
        raise MalformedInput('The request has no "rules".')
    return body.rules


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

    def views() -> bytes:
        tables = map(services.tables.load, table_ids)
        listed = (table for table in tables if not (unfinished and table.winners))
        return to_json([services.view(table, caller or "") for table in listed])

    run = asyncio.to_thread if len(table_ids) <= QUICK_LIST else services.slow_lane.run
    return json_reply(await run(views), response)


@router.get("/{table_id}")
def look(table_id: str, services: Running, caller: AtTable) -> TableView:
    return services.view(services.tables.visit(table_id, caller), caller)


@router.post("/{table_id}/actions", response_model=TableView)
async def act(
    table_id: str, body: Move, response: Response, services: Running, caller: AtTable
) -> Response:
    """Answers once the move is stored. Sending it again does nothing twice."""
    table = await services.scheduler.move(table_id, caller, body.version, body.parsed())
    view = await services.database.read_briefly(partial(services.view, table, caller))
    return json_reply(to_json(view), response)


@router.post("/{table_id}/undo")
def undo(table_id: str, body: Seen, services: Running, caller: AtTable) -> TableView:
    """Goes back to the caller's last real choice in this hand, and marks the hand as assisted."""
    return services.view(services.tables.move(table_id, caller, body.version, playing.UNDO), caller)


@router.post("/{table_id}/hint")
async def hint(
    table_id: str, services: Running, caller: AtTable, question: Question | None = None
) -> Hint:
    """The expert's choice for the caller's turn. It marks the hand as assisted."""
    services.limits.hints.spend(caller)
    about = parse_action(question.about) if question and question.about else None
    mark = partial(playing.hint, guest_id=caller, about=about)
    table = await asyncio.to_thread(services.tables.request, table_id, caller, mark)
    return await services.coach.hint(table.view_of(caller), about)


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
def add_randomness(
    table_id: str, body: Randomness, response: Response, services: Running, caller: AtTable
) -> Response:
    """Adds to the shuffle of the deal that has this hash. Being too late for it is no error. With
    `brief`, the reply leaves out the view."""
    table = services.tables.request(
        table_id,
        caller,
        lambda table: dealing.add_randomness(table, caller, body.hash, body.randomness),
    )
    taken = dealing.has_randomness(table, body.hash, body.randomness)
    reply = (
        Taken(taken=taken) if body.brief else Shuffled(**services.view(table, caller), taken=taken)
    )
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
    def records() -> list[HandRecord]:
        chair = services.tables.visit(table_id, caller).members.get(caller, 0)
        finished = services.tables.log.finished_hands(table_id)
        return [record_of(hand, chair) for hand in finished]

    return await services.slow_lane.reply(records, response)


@router.get("/{table_id}/sheet")
async def sheet(
    table_id: str, services: Running, caller: AtTable, until: Annotated[int, Query(ge=0)] = LATEST
) -> ScoreSheet:
    """Who played each hand of this game, up to the deal with that number."""

    def read() -> ScoreSheet:
        table = services.tables.visit(table_id, caller)
        return score_sheet(services.tables.log, services.guests, table, caller, until)

    return await services.slow_lane.run(read)


@router.get("/{table_id}/overview")
async def overview(table_id: str, services: Running, caller: AtTable) -> GameOverview:
    """The caller's game so far, in a few lines. Ask again until every hand is graded."""

    def read() -> tuple[list[StoredHand], GameOverview]:
        table = services.tables.visit(table_id, caller)
        hands = services.past.of_the_game(caller, table)
        return hands, overview_of(table, hands)

    hands, found = await services.slow_lane.run(read)
    services.grader.see_to(caller, hands)
    return found


@router.get("/{table_id}/events")
def poll_events(
    table_id: str, services: Running, caller: AtTable, since: Annotated[int, Query(ge=0)] = 0
) -> list[Event]:
    """Up to 100 of the events that the socket at this address would send."""
    return services.events(table_id, caller, since)
