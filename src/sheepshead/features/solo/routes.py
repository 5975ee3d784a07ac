"""Starting a game, and the help that a player has when alone."""

import asyncio

from fastapi import APIRouter, Request, Response
from pydantic import Field

from sheepshead.bots.levels import DEFAULT_LEVEL, Level
from sheepshead.coach.hints import Hint
from sheepshead.features.clubs.service import Clubs
from sheepshead.features.friends.routes import Grace
from sheepshead.game.commands import dealing, playing
from sheepshead.game.model.chairs import chairs_for
from sheepshead.game.model.kinds import FRIENDS, SOLO
from sheepshead.game.model.presence import DEFAULT_GRACE
from sheepshead.game.views.fields import TableView
from sheepshead.game.wire import LengthField, RulesField
from sheepshead.rules.actions import parse_action
from sheepshead.rules.errors import MalformedInput
from sheepshead.rules.game import Length
from sheepshead.rules.options import Rules
from sheepshead.server.bodies import Body, Seen
from sheepshead.server.context import AtTable, Caller, Key, Running, Services, enrol
from sheepshead.server.guests.profile import Name

router = APIRouter(prefix="/api/tables")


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


class Question(Body):
    about: str | None = Field(default=None, description="An action to compare the hint with.")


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
        rng = services.tables.rng
        opened = dealing.undealt(
            kind, guest_id, rules, length, body.bots, grace, body.players, body.club, rng=rng
        )
        waits = kind.shared or body.wait_for_randomness
        table = services.tables.open(
            guest_id, opened if waits else dealing.dealt_at_once(opened, rng)
        )
        if body.club:
            Clubs(services.database).list_table(body.club, table.id)
        return services.view(table, guest_id)

    return await asyncio.to_thread(services.once, guest_id, key, start)


def _rules_for(body: NewTable, services: Services, caller: str | None) -> Rules:
    if body.club is not None:
        club = Clubs(services.database).for_member(body.club, caller)
        if not body.friends:
            raise MalformedInput('A club’s table needs "friends": true.')
        return body.rules or club.rules
    if body.rules is None:
        raise MalformedInput('The request has no "rules".')
    return body.rules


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
    view = await asyncio.to_thread(services.tables.ask_for_hint, table_id, caller, about)
    return await services.coach.hint(view, about)
