"""Making a club of a table."""

from functools import partial

from sheepshead.features.clubs.admissions import Admissions
from sheepshead.features.clubs.club import Club, NoSuchClub
from sheepshead.features.clubs.score_pads import STARTED_AS
from sheepshead.features.clubs.service import Clubs
from sheepshead.game.commands import becoming_a_club
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import Illegal, Stale
from sheepshead.game.views.fields import TableView
from sheepshead.server.guests.profile import MAX_NAME_LENGTH
from sheepshead.server.services import Services
from sheepshead.server.table_access import view_for

_NAME_ENDS = "’s table"


class ClubMaking:
    def __init__(self, services: Services) -> None:
        self._services, self._database, self._tables = services, services.database, services.tables
        self._clubs = Clubs(services.database)

    def make_or_join(self, table_id: str, guest_id: str) -> TableView:
        """The first to ask makes the club, and runs it. Each of the others joins by asking."""

        def attempt() -> Table:
            table = self._tables.visit(table_id, guest_id)
            becoming_a_club.check(table, guest_id)
            name = self._services.guests.profile(guest_id).name
            if club := self._club_of(table):
                return self._join(table, club, guest_id, name)
            return self._make(table, guest_id, name)

        try:
            table = self._database.atomically(attempt)
        except Stale:
            table = self._database.atomically(attempt)
        return view_for(self._services, table, guest_id)

    def _club_of(self, table: Table) -> Club | None:
        """None too if its last member has left it."""
        try:
            return self._clubs.read(table.group.counts_for) if table.group.counts_for else None
        except NoSuchClub:
            return None

    def _make(self, table: Table, guest_id: str, own_name: str) -> Table:
        self._services.limits.clubs.spend(guest_id)
        whose = own_name[: MAX_NAME_LENGTH - len(_NAME_ENDS)]
        name = whose + _NAME_ENDS if whose else "Our table"
        club = self._clubs.create(guest_id, name, table.next_rules, own_name)
        decide = partial(
            becoming_a_club.count_for,
            guest_id=guest_id,
            club_id=club.id,
            in_place_of=table.group.counts_for,
        )
        table = self._tables.request(table.id, guest_id, decide)
        self._clubs.list_table(club.id, table.id)
        return table

    def _join(self, table: Table, club: Club, guest_id: str, name: str) -> Table:
        own = club.record_of(guest_id)
        if not (own and own.active):
            if own or guest_id not in table.group.asked_to_club:
                raise Illegal("This table already has a club. To join, ask a member for its link.")
            admissions = Admissions(self._database, self._services.started[STARTED_AS])
            admissions.join(club.id, guest_id, club.invite, name, same_person=False)
        decide = partial(becoming_a_club.joined, guest_id=guest_id)
        return self._tables.request(table.id, guest_id, decide)
