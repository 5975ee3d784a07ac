"""Signs that two names in a club are two people, for whoever is about to join them."""

from collections.abc import Set

from sqlalchemy import select

from sheepshead.features.clubs.club import Member
from sheepshead.features.clubs.schema import club_tables
from sheepshead.features.clubs.standings import night_of
from sheepshead.game.model.steps import unfold
from sheepshead.server.guests.kept import Stores
from sheepshead.server.store.log import Log
from sheepshead.server.store.schema import seats

TABLES_READ, HANDS_READ = 5, 3


def night_at_one_table(stores: Stores, club_id: str, one: Member, other: Member) -> str | None:
    """A night on which both made moves in one hand. Only the last hands of the latest tables that
    had both are read. Having been at one table says nothing, as a player may change phones."""
    ours, theirs = _guests_of(one), _guests_of(other)
    query = select(club_tables.c.table_id).where(club_tables.c.club_id == club_id)
    for guests in (ours, theirs):
        theirs_too = select(seats.c.table_id).where(seats.c.guest_id.in_(guests))
        query = query.where(club_tables.c.table_id.in_(theirs_too))
    with stores.database.reading() as connection:
        latest = query.order_by(club_tables.c.opened_at.desc()).limit(TABLES_READ)
        table_ids = connection.scalars(latest).all()
    for table in map(stores.tables.load, table_ids):
        if table.deal:
            first = max(1, table.number - HANDS_READ + 1)
            for step in unfold(table.id, Log(stores.database).from_deal(table.id, first)):
                movers = set(step.table.credit.movers.values())
                if movers & ours and movers & theirs:
                    return night_of(step.at)
    return None


def _guests_of(member: Member) -> Set[str]:
    return {record.guest_id for record in member.records if record.guest_id}
