"""Starting a game, and the help that a player has when alone."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from sheepshead.bots.levels import DEFAULT_LEVEL, Level
from sheepshead.coach.hints import Hint
from sheepshead.features.friends.routes import Grace
from sheepshead.features.solo.use_cases import SoloUseCases, WantedGame
from sheepshead.game.model.presence import DEFAULT_GRACE
from sheepshead.game.views.fields import TableView
from sheepshead.game.wire import LengthField, RulesField
from sheepshead.rules.actions import parse_action
from sheepshead.rules.game import Length
from sheepshead.server.bodies import Body, Seen
from sheepshead.server.callers import Anyone, AtTable
from sheepshead.server.guests.profile import Name
from sheepshead.server.injection import use
from sheepshead.server.request_keys import Key

router = APIRouter(prefix="/api/tables")


class NewTable(Body):
    rules: RulesField | None = Field(default=None, description="Needed, unless a club has them.")
    club: str | None = None
    bots: Level = DEFAULT_LEVEL
    length: LengthField | None = None
    players: int | None = None
    friends: bool | None = None
    open: bool | None = None
    name: Name | None = None
    grace: Grace | None = None
    wait_for_randomness: bool | None = None

    def wanted(self) -> WantedGame:
        return WantedGame(
            rules=self.rules,
            club=self.club,
            bots=self.bots,
            length=self.length or Length(),
            players=self.players,
            friends=bool(self.friends),
            open=bool(self.open),
            name=self.name,
            grace=self.grace or DEFAULT_GRACE,
            wait_for_randomness=bool(self.wait_for_randomness),
        )


class Question(Body):
    about: str | None = Field(default=None, description="An action to compare the hint with.")


UseSolo = Annotated[SoloUseCases, use(SoloUseCases)]


@router.post("", status_code=201)
def start_a_game(body: NewTable, solo: UseSolo, asker: Anyone, key: Key) -> TableView:
    return solo.start(asker, key, body.wanted())


@router.post("/{table_id}/undo")
async def undo(table_id: str, body: Seen, solo: UseSolo, caller: AtTable) -> TableView:
    """Goes back to the caller's last real choice in this hand, and marks the hand as assisted."""
    return await solo.undo(table_id, caller, body.version)


@router.post("/{table_id}/hint")
async def hint(
    table_id: str, solo: UseSolo, caller: AtTable, question: Question | None = None
) -> Hint:
    """The expert's choice for the caller's turn. It marks the hand as assisted."""
    about = parse_action(question.about) if question and question.about else None
    return await solo.hint(table_id, caller, about)
