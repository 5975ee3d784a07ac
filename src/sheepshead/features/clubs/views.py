"""What a member is sent of a club."""

from sqlalchemy import select

from sheepshead.features.clubs import schema as clubs_schema
from sheepshead.features.clubs.club import Club
from sheepshead.features.clubs.seasons import Season, Seasons
from sheepshead.game.views.fields import Sent
from sheepshead.game.views.names import names_of_people
from sheepshead.game.wire import RulesJson
from sheepshead.server.calls import Call, call_at
from sheepshead.server.guests.directory import Directory
from sheepshead.server.guests.kept import Stores
from sheepshead.server.store import schema
from sheepshead.server.store.database import Database
from sheepshead.server.tables.service import Tables

OPEN_SECONDS = 6 * 60 * 60
"""A table at which nothing has happened for this long is no longer listed."""
MOST_TABLES = 50


class ClubName(Sent):
    id: str
    name: str


class ShownMember(Sent):
    key: str
    name: str
    you: bool
    runs: bool
    joined: bool
    """False for someone who was added by name alone."""


class Joined(Sent):
    """A record that counts for a member who has another."""

    key: str
    name: str
    member: str
    """The name of the member."""


class Holder(Sent):
    """A member who has a phone, and the name that a newcomer wants."""

    name: str
    instead: str
    """The name that the newcomer would get."""
    ask: list[str]
    """Those who run the club, other than that member."""


class OpenTable(Sent):
    id: str
    people: list[str]
    free: int
    """The seats that no person has."""
    started: bool
    you: bool


class ClubView(Sent):
    id: str
    invite: str
    name: str
    rules: RulesJson
    call: Call | None
    runs: bool
    """Whether the caller runs the club."""
    members: list[ShownMember]
    joined: list[Joined]
    seasons: list[Season]
    """Newest first."""
    tables: list[OpenTable]


def club_view(stores: Stores, club: Club, viewer: str | None) -> ClubView:
    own = club.member(viewer)
    return ClubView(
        id=club.id,
        invite=club.invite,
        name=club.name,
        rules=club.rules.to_json(),
        call=call_at(club.call),
        runs=own.runs,
        members=[
            ShownMember(
                key=one.id, name=one.name, you=one == own, runs=one.runs, joined=bool(one.phones)
            )
            for one in club.members
        ],
        joined=[
            Joined(key=record.id, name=record.name, member=one.name)
            for one in club.everyone
            for record in one.records[1:]
            if record.name
        ],
        seasons=Seasons(stores.database).all(club),
        tables=_open_tables(stores.database, stores.tables, club, viewer),
    )


def holder_of(club: Club, name: str, viewer: str | None) -> Holder | None:
    """None too for a member, who has a place already."""
    holder, own = club.called(name), club.record_of(viewer)
    if not (holder and holder.phones) or (own and (own.active or own in holder.records)):
        return None
    others = [runner.name for runner in club.runners if runner != holder]
    return Holder(name=holder.name, instead=club.free_name(name), ask=others)


def _open_tables(
    database: Database, tables: Tables, club: Club, viewer: str | None
) -> list[OpenTable]:
    listed = clubs_schema.club_tables.c
    latest = (
        select(listed.table_id, schema.tables.c.active_at)
        .join(schema.tables)
        .where(listed.club_id == club.id)
        .order_by(listed.opened_at.desc())
        .limit(MOST_TABLES)
    )
    with database.reading() as connection:
        rows = connection.execute(latest).all()
    found, lately = [], database.now() - OPEN_SECONDS
    for table in (tables.load(row[0]) for row in rows if row[1] > lately):
        if table.members and not (table.winners and table.paused):
            names = names_of_people(table, Directory(database).names(table.admitted), "")
            found.append(
                OpenTable(
                    id=table.id,
                    people=[names[guest] for guest in table.members],
                    free=len(table.players) - len(table.members),
                    started=table.deal is not None,
                    you=viewer in table.admitted,
                )
            )
    return found
