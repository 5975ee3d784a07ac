"""Writing a club's records. The caller holds the club."""

from sqlalchemy import Column, Connection, exists, select

from sheepshead.features.clubs import standings
from sheepshead.features.clubs.club import Club, Record, new_id
from sheepshead.features.clubs.schema import members, nights
from sheepshead.features.clubs.schema import standings as season_sums
from sheepshead.features.clubs.standings import Line, Tally
from sheepshead.game.refusals import TooMany

MAX_MEMBERS = 1000
"""With the former ones, and counting each record but those that an import made."""


def room_in(club: Club) -> int:
    return MAX_MEMBERS - sum(not record.imported for record in club.records.values())


def add(connection: Connection, club: Club, name: str, now: float, **facts: object) -> str:
    """Adds a record, and gives its id. With no other facts, it is of a member with no phone."""
    if room_in(club) < 1:
        raise TooMany(f"This club has had {MAX_MEMBERS:,} members, which is the limit.")
    record_id = new_id()
    row = {"id": record_id, "club_id": club.id, "name": name, "joined_at": now}
    connection.execute(members.insert(), {"active": True, "runs": False, **row, **facts})
    return record_id


def update(connection: Connection, *record_ids: str, **facts: object) -> None:
    connection.execute(members.update().where(members.c.id.in_(record_ids)), facts)


def put_first(connection: Connection, club: Club, record: Record) -> None:
    """Makes this record the one that gives its member's name. The same pairs stay joined."""
    update(connection, record.id, joined_to=None)
    while record.joined_to:
        update(connection, record.joined_to, joined_to=record.id)
        record = club.records[record.joined_to]


def fold(connection: Connection, club: Club, record: Record, into: Record) -> None:
    """Makes one record of two, for good. It is for two guests who have become one."""
    if (owner := club.owners[record.id]) != club.owners[into.id]:
        update(connection, owner.id, joined_to=into.id)
    elif owner.id == record.id:
        put_first(connection, club, into)
        update(connection, into.id, name=record.name)
    above = connection.scalar(select(members.c.joined_to).where(members.c.id == record.id))
    connection.execute(
        members.update().where(members.c.joined_to == record.id), {"joined_to": above}
    )
    for row in connection.execute(select(nights).where(nights.c.member_id == record.id)).all():
        tally = Tally(row.total, row.hands, row.picks, row.picks_won)
        standings.add(connection, club.id, Line(row.season, row.night, into.id), tally)
    for column in _naming_a_record():
        connection.execute(column.table.update().where(column == record.id), {column.name: into.id})
    connection.execute(members.delete().where(members.c.id == record.id))
    if record.active:
        update(connection, into.id, active=True, barred_from=None)
    if record.runs:
        update(connection, into.id, runs=True)


def drop_unused(connection: Connection, club: Club) -> None:
    """Deletes the records that imports made, and that nothing names any longer."""
    unnamed = (
        ~exists().where(key.parent == members.c.id)
        for table in members.metadata.sorted_tables
        for key in table.foreign_keys
        if key.references(members)
    )
    joined_to = {record.joined_to for record in club.records.values()} - {None}
    connection.execute(
        members.delete()
        .where(members.c.club_id == club.id, members.c.imported, ~members.c.active, *unnamed)
        .where(members.c.id.not_in(joined_to))
    )


def _naming_a_record() -> list[Column[str]]:
    """The columns in which other features name a record, as a score pad does for each chair."""
    others = (
        table for table in members.metadata.sorted_tables if table not in (nights, season_sums)
    )
    return [key.parent for table in others for key in table.foreign_keys if key.references(members)]
