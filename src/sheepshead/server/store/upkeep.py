"""Clears out what nobody will miss, a little at a time so that games go on meanwhile."""

from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import ColumnElement, Table, and_, exists, select

from sheepshead.game.failures import Conflict
from sheepshead.server.store.database import Database
from sheepshead.server.store.schema import guests, replies, tables

DAY = 24 * 60 * 60
UNUSED_DAYS = 30
"""For a table that was never started, and a guest who has nothing to come back to."""
_FOUND_AT_ONCE, _DELETED_AT_ONCE = 200, 5


def clear_some(
    database: Database, kept: Sequence[Table], now: float, keep_days: int | None = None
) -> int:
    """Gives the number of tables and guests removed. Call it again until that is 0. A guest
    with a row in any of the `kept` tables stays."""
    unused = now - UNUSED_DAYS * DAY
    old_table = and_(tables.c.stage == "waiting", tables.c.active_at < unused)
    if keep_days is not None:
        old_table |= tables.c.active_at < now - keep_days * DAY
    old_guest = and_(
        guests.c.created_at < unused,
        *(~exists().where(own.c.guest_id == guests.c.id) for own in kept),
        guests.c.settings[("lessons_done", 0)].as_string().is_(None),
    )
    with database.writing() as connection:
        connection.execute(replies.delete().where(replies.c.created_at < now - DAY))
    removed = _delete(database, tables, old_table) or _delete(database, guests, old_guest)
    if not removed:
        database.wipe_old_pages()
    return removed


def _delete(database: Database, table: Table, old: ColumnElement[bool]) -> int:
    with database.reading() as connection:
        found = connection.scalars(select(table.c.id).where(old).limit(_FOUND_AT_ONCE)).all()
    deleted = 0
    for start in range(0, len(found), _DELETED_AT_ONCE):
        # Asked again, as someone may have come back since.
        doomed = table.delete().where(table.c.id.in_(found[start : start + _DELETED_AT_ONCE]), old)
        with suppress(Conflict), database.writing() as connection:
            deleted += connection.execute(doomed).rowcount
    return deleted
