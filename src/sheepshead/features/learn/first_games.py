"""A newcomer's first game, the coach's remarks at it, and when to move up a level."""

from typing import Any

from pydantic import BaseModel

from sheepshead.bots.levels import LEVELS, Level
from sheepshead.features.solo.use_cases import SoloUseCases, WantedGame
from sheepshead.game.model.kinds import SOLO
from sheepshead.game.model.presence import DEFAULT_GRACE
from sheepshead.game.model.table import Table
from sheepshead.game.views.fields import TableView
from sheepshead.game.views.remarks import KINDS, Remarks, remarks_since
from sheepshead.rules.game import Length
from sheepshead.rules.options import Rules
from sheepshead.server.guests.asker import Asker
from sheepshead.server.guests.profile import ProfileChanges
from sheepshead.server.limits import UNFINISHED
from sheepshead.server.services import Services
from sheepshead.server.store.replies import RequestKey
from sheepshead.server.table_access import view_for
from sheepshead.server.tables.use_cases import TableUseCases

FIRST_GAME = WantedGame(
    rules=Rules(partner="jack-of-diamonds"),
    club=None,
    bots="novice",
    length=Length("hands", 3),
    players=None,
    friends=False,
    name=None,
    grace=DEFAULT_GRACE,
    wait_for_randomness=True,
)
_AIDS = {"show_card_points": True, "show_side_points": True}
_GENTLE = {
    "rules": FIRST_GAME.rules,
    "bots": FIRST_GAME.bots,
    "length": FIRST_GAME.length,
    "pace": "slow",
}
WINS, OF_GAMES = 2, 3
"""The next level is suggested on this many wins among so many latest games."""
_TABLES_SEARCHED = 20


class NextLevel(BaseModel):
    level: Level
    why: str


class FirstGames:
    def __init__(self, services: Services) -> None:
        self._services, self._guests, self._tables = services, services.guests, services.tables

    def start(self, asker: Asker, key: RequestKey | None) -> TableView:
        """Gives the guest's first game, or a new one if none is unfinished, and turns the coach on.
        No other game is given up, and no setting that the guest has chosen is changed."""
        guest_id = asker.enrolled()
        profile = self._guests.profile(guest_id)
        is_new = profile.rules is None and not self._solo_games(guest_id)
        wanted: dict[str, Any] = {**_AIDS, **(_GENTLE if is_new else {})}
        unchosen = {name: wanted[name] for name in wanted.keys() - profile.model_fields_set}
        self._guests.update(guest_id, ProfileChanges(coach=True, **unchosen))
        for table in self._solo_games(guest_id, *UNFINISHED):
            if (table.next_bots, table.length) == (FIRST_GAME.bots, FIRST_GAME.length):
                return view_for(self._services, table, guest_id)
        return SoloUseCases(self._services).start(asker, key, FIRST_GAME)

    def remarks(self, table_id: str, guest_id: str, since: int) -> Remarks:
        """On the events after that version. There are none unless the guest has the coach on."""
        events = TableUseCases(self._services).events(table_id, guest_id, since)
        profile = self._guests.profile(guest_id)
        return remarks_since(since, events, profile.remarks_heard if profile.coach else KINDS)

    def next_level(self, guest_id: str | None) -> NextLevel | None:
        """For a guest who has just won again at their level, and has not been told of the next."""
        profile = self._guests.profile(guest_id)
        higher = LEVELS[LEVELS.index(profile.bots) + 1 :]
        if not guest_id or not higher or profile.level_suggested in higher:
            return None
        games = self._solo_games(guest_id, "over")[:OF_GAMES]
        won = [
            game.bots == profile.bots and game.chair_of(guest_id) in game.winners for game in games
        ]
        if sum(won) < WINS or not won[0]:
            return None
        return NextLevel(
            level=higher[0], why=f"You have won {sum(won)} of your last {len(won)} games."
        )

    def _solo_games(self, guest_id: str, *stages: str) -> list[Table]:
        """Among the guest's latest tables, newest first."""
        latest = self._tables.seats.tables_of(guest_id, _TABLES_SEARCHED, stages)
        return [table for table in map(self._tables.load, latest) if table.kind == SOLO]
