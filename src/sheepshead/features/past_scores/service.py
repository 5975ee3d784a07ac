"""A club's imports in the database. Each change is one short transaction that holds the club."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import Connection, func, select

from sheepshead.features.clubs import past, records
from sheepshead.features.clubs.club import Club, new_id, read_club
from sheepshead.features.clubs.schema import import_names, import_years, imports, nights
from sheepshead.features.clubs.service import Clubs
from sheepshead.features.clubs.standings import night_of
from sheepshead.features.past_scores.matching import KnownName, match
from sheepshead.features.past_scores.report import ListedImport
from sheepshead.features.past_scores.weighing import Basis, Match, Sheet, StoredYear, Weighed
from sheepshead.game.refusals import TooMany
from sheepshead.server.guests.profile import MAX_NAME_LENGTH, one_line
from sheepshead.server.store.batches import Batch
from sheepshead.server.store.database import Database

MAX_IMPORTS, MAX_SCORES, MAX_PEOPLE, MAX_NAMES = 1000, 2_000_000, 1000, 5000
"""For one club. The people are those who were never members, and a name is one spelling."""

_ADD_PEOPLE = Batch(
    "INSERT INTO members (id, club_id, name, joined_at, active, runs, imported) "
    "SELECT id, club_id, name, joined_at, false, false, true FROM {rows}",
    {"id": "text", "club_id": "text", "name": "text", "joined_at": "double precision"},
)
_ADD_NAMES = Batch(
    "INSERT INTO import_names (club_id, number, name, member_id) SELECT * FROM {rows}",
    {"club_id": "text", "number": "integer", "name": "text", "member_id": "text"},
)
_years = import_years.c


class Imports:
    """Each method refuses a guest who does not run the club."""

    def __init__(self, database: Database, club_id: str, guest_id: str | None) -> None:
        self._database, self._club_id, self._guest_id = database, club_id, guest_id or ""

    def club(self) -> Club:
        with self._database.reading() as connection:
            club = read_club(connection, self._club_id)
        club.runner(self._guest_id)
        return club

    def listed(self) -> list[ListedImport]:
        """Newest first."""
        query = select(imports).where(imports.c.club_id == self.club().id)
        with self._database.reading() as connection:
            return [
                ListedImport(
                    id=row.id,
                    made=night_of(row.made_at),
                    first_night=row.first_night,
                    last_night=row.last_night,
                    nights=row.nights,
                    people=len(row.people),
                )
                for row in connection.execute(query.order_by(imports.c.number.desc()))
            ]

    def before_storing(
        self, sheet: Sheet, chosen: Mapping[int, str]
    ) -> tuple[Basis, list[StoredYear]]:
        with self._database.reading() as connection:
            basis = _basis(connection, self.club(), sheet.read.people, chosen)
            return basis, _stored_years(connection, basis.import_ids, sheet.years)

    def store(self, basis: Basis, chosen: Mapping[int, str], weighed: Weighed) -> bool:
        """False, with nothing stored, if the club is no longer as `basis` has it."""
        names, now = [one.name for one in basis.matches], self._database.now()
        changing = Clubs(self._database).changing_as_runner(self._club_id, self._guest_id)
        with changing as (connection, club):
            if _basis(connection, club, names, chosen) != basis:
                return False
            sums = select(func.max(imports.c.number), func.sum(imports.c.scores))
            last, scores = connection.execute(sums.where(imports.c.club_id == club.id)).one()
            _check_room(len(basis.import_ids) + 1, MAX_IMPORTS, "imports")
            _check_room((scores or 0) + weighed.scores, MAX_SCORES, "scores in its imports")
            _add_names(connection, club, basis.matches, now)
            row = {
                "id": weighed.years[0].import_id,
                "club_id": club.id,
                "number": (last or 0) + 1,
                "made_at": now,
                "people": [one.number for one in basis.matches],
                "first_night": weighed.nights[0],
                "last_night": weighed.nights[-1],
                "nights": len(weighed.nights),
                "scores": weighed.scores,
            }
            connection.execute(imports.insert(), row)
            connection.execute(import_years.insert(), [one._asdict() for one in weighed.years])
        return True

    def before_undoing(self, import_id: str) -> tuple[Basis, list[StoredYear]]:
        with self._database.reading() as connection:
            basis = _basis(connection, self.club(), [], {})
            if import_id not in basis.import_ids:
                return basis, []
            years = connection.scalars(select(_years.year).where(_years.import_id == import_id))
            return basis, _stored_years(connection, basis.import_ids, years.all())

    def undo(self, basis: Basis, import_id: str, changes: Sequence[StoredYear]) -> bool:
        """False, with nothing undone, if the club's imports are no longer those of `basis`."""
        changing = Clubs(self._database).changing_as_runner(self._club_id, self._guest_id)
        with changing as (connection, club):
            if _import_ids(connection, club) != basis.import_ids:
                return False
            ours = imports.c.club_id == club.id
            connection.execute(imports.delete().where(ours, imports.c.id == import_id))
            for one in changes:
                this = (_years.import_id == one.import_id, _years.year == one.year)
                counted = {"counted": one.counted, "totals": one.totals}
                connection.execute(import_years.update().where(*this), counted)
            used = set().union(*connection.scalars(select(imports.c.people).where(ours)))
            unused = (import_names.c.club_id == club.id, import_names.c.number.not_in(used))
            connection.execute(import_names.delete().where(*unused))
            records.drop_unused(connection, club)
        return True


def erase(database: Database, guest_id: str) -> None:
    """Forgets how the guest's name was spelt in their clubs' files. The scores stay."""
    for club in Clubs(database).ever_joined(guest_id):
        if own := club.record_of(guest_id):
            theirs = import_names.c.member_id.in_(club.erased_with(own))
            with database.writing() as connection:
                connection.execute(import_names.update().where(theirs), {"name": ""})


def _import_ids(connection: Connection, club: Club) -> list[str]:
    query = select(imports.c.id).where(imports.c.club_id == club.id).order_by(imports.c.number)
    return list(connection.scalars(query))


def _known_names(connection: Connection, club: Club) -> list[KnownName]:
    query = select(*(import_names.c[name] for name in KnownName._fields))
    query = query.where(import_names.c.club_id == club.id).order_by(import_names.c.number)
    return [KnownName(*row) for row in connection.execute(query)]


def _basis(
    connection: Connection, club: Club, names: Sequence[str], chosen: Mapping[int, str]
) -> Basis:
    import_ids = _import_ids(connection, club)
    # Read again, so that it has every person of those imports.
    club = read_club(connection, club.id)
    matches = match(club, _known_names(connection, club), names, chosen)
    played = select(nights.c.night).where(nights.c.club_id == club.id).distinct()
    return Basis(
        import_ids=import_ids,
        matches=matches,
        whose=past.members_by_number(connection, club)
        | {str(one.number): one.person for one in matches},
        names={one.person: one.name for one in matches}
        | {one.id: one.name for one in club.everyone},
        played=set(connection.scalars(played)),
    )


def _stored_years(
    connection: Connection, import_ids: Sequence[str], years: Collection[int]
) -> list[StoredYear]:
    """In the order of importing."""
    query = select(*(_years[name] for name in StoredYear._fields)).join_from(import_years, imports)
    query = query.where(imports.c.id.in_(import_ids), _years.year.in_(list(years)))
    return [StoredYear(*row) for row in connection.execute(query.order_by(imports.c.number))]


def _add_names(connection: Connection, club: Club, matches: Sequence[Match], now: float) -> None:
    """Someone new gets a record, and is no member."""
    new = {one.person: one.name for one in matches if not one.record_id}
    ids = {person: new_id() for person in new}
    known = {one.number for one in _known_names(connection, club)}
    names = [
        (club.id, one.number, one.name, one.record_id or ids[one.person])
        for one in matches
        if one.number not in known
    ]
    had = sum(record.imported for record in club.records.values())
    _check_room(had + len(new), MAX_PEOPLE, "people who are only in its past scores")
    _check_room(len(known) + len(names), MAX_NAMES, "names in its imports")
    people = [
        (ids[person], club.id, one_line(name[:MAX_NAME_LENGTH], "A name", MAX_NAME_LENGTH), now)
        for person, name in new.items()
    ]
    _ADD_PEOPLE.write(connection, people)
    _ADD_NAMES.write(connection, names)


def _check_room(count: int, most: int, what: str) -> None:
    if count > most:
        raise TooMany(f"A club can have {most:,} {what}. Undo an import to make room for this one.")
