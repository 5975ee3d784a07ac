"""Finding out who has come to the door."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from sheepshead.features.card_nights.schedule import Schedule
from sheepshead.features.clubs.club import NoSuchClub
from sheepshead.features.clubs.seasons import Seasons
from sheepshead.features.clubs.service import Clubs
from sheepshead.features.daily.days import Days
from sheepshead.features.daily.use_cases import DailyUseCases
from sheepshead.features.home.player import Departure, Membership, Player
from sheepshead.features.offline.release import Download
from sheepshead.features.pads.service import Pads
from sheepshead.features.pads.views import listed
from sheepshead.features.puzzles.service import Puzzles
from sheepshead.game.model.kinds import SOLO
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import SEAT_FREED, NoSuchTable
from sheepshead.game.views.fields import TableView
from sheepshead.server.limits import UNFINISHED
from sheepshead.server.services import Services
from sheepshead.server.table_access import view_for

GAMES_SHOWN = 20
OTHERS_SHOWN = 3
"""Of practice tables, of clubs and of score pads."""
LINGER_SECONDS = 3600
"""How long friends may stay at a table after its game."""
_REMOVED = "The host removed you from that table. To go back, ask for a new link."
_GAVE_UP = "You gave up that game, perhaps in another tab or on another device."


class HomeUseCases:
    def __init__(self, services: Services) -> None:
        self._services, self._database = services, services.database
        self._tables, self._seats = services.tables, services.tables.seats

    def goes_straight_to_the_cards(self, guest_id: str | None) -> bool:
        """Whether the guest's one unfinished game is a solo one, or with none, their last was.
        Someone who has chosen rules and done nothing else is dealt a game too."""
        if guest_id is None:
            return False
        if games := list(islice(self._unfinished(guest_id), 2)) or self._newest(guest_id):
            return [table.kind for table in games] == [SOLO]
        has_rules = self._services.guests.profile(guest_id).rules is not None
        return has_rules and not self.player(guest_id).has_a_pastime

    def player(self, guest_id: str) -> Player:
        def views(tables: Iterable[Table]) -> list[TableView]:
            return [view_for(self._services, table, guest_id) for table in tables]

        now, newest = self._database.now(), self._newest(guest_id)
        last_game = next(iter(views(newest)), None)
        lingering = any(
            table.kind.shared and table.winners and now - table.moved_at < LINGER_SECONDS
            for table in newest
        )
        practice = self._loaded(self._seats.practice_of(guest_id, OTHERS_SHOWN, UNFINISHED))
        nights = Schedule(self._database).coming_up(guest_id)
        return Player(
            profile=self._services.guests.profile(guest_id),
            games=views(self._unfinished(guest_id)),
            last_game=last_game,
            just_ended=last_game if lingering else None,
            practice=views(practice),
            today=DailyUseCases(self._services).result(guest_id, None, None),
            has_tried_a_day=bool(Days(self._database).tries(guest_id)),
            has_tried_a_puzzle=bool(Puzzles(self._database).tries(guest_id)),
            clubs=list(islice(self._memberships(guest_id), OTHERS_SHOWN)),
            tonight=[night for night in nights if night["tonight"]][:OTHERS_SHOWN],
            pads=listed(Pads(self._database).kept_by(guest_id, OTHERS_SHOWN), now),
            may_find_a_game=self._services.options.open_tables,
            may_download=Download(self._services.options.runtime).is_offered(),
        )

    def departure(self, table_id: str, guest_id: str | None) -> Departure:
        """What to tell someone who can no longer open that table."""
        for table in self._loaded([table_id]):
            group = table.group
            if guest_id in group.removed:
                return Departure(_REMOVED, group.runs_itself)
            if guest_id in group.freed:
                has_room = group.open and table.free_chairs
                return Departure(SEAT_FREED, True, table.id if has_room else None)
            if table.discarded and guest_id in table.members:
                return Departure(_GAVE_UP)
            if guest_id in group.left and (group.runs_itself or table.own_totals):
                return Departure("You have left that table.", True)
            if guest_id in group.left:
                return Departure("You are not at that table any more.")
        # They may have been sent the table's own address, which admits nobody.
        return Departure("You are not at that table. To join it, ask for its invitation link.")

    def _unfinished(self, guest_id: str) -> Iterator[Table]:
        tables = self._loaded(self._seats.tables_of(guest_id, GAMES_SHOWN, UNFINISHED))
        return (table for table in tables if not table.winners)

    def _newest(self, guest_id: str) -> list[Table]:
        return list(self._loaded(self._seats.tables_of(guest_id, 1)))

    def _loaded(self, table_ids: Iterable[str]) -> Iterator[Table]:
        for table_id in table_ids:
            with suppress(NoSuchTable):
                yield self._tables.load(table_id)

    def _memberships(self, guest_id: str) -> Iterator[Membership]:
        clubs = Clubs(self._database)
        for club_id in reversed(clubs.names_for(guest_id)):
            with suppress(NoSuchClub):
                club = clubs.read(club_id)
                member, standings = club.member(guest_id), Seasons(self._database).standings(club)
                own = next(one for one in standings if one["key"] == member.id)
                yield Membership(
                    club.id, club.name, club.rules.partner, member.runs, own, standings
                )
