"""The lines that have been said at tables."""

import secrets
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from sheepshead.features.talk.schema import cutoffs, lines
from sheepshead.game.model.entries import Seated
from sheepshead.game.model.steps import Step
from sheepshead.game.model.table import Table
from sheepshead.server.store.database import Database
from sheepshead.server.store.log import Consequence, Log
from sheepshead.server.store.upkeep import DAY

KEPT_DAYS = 30
KEPT_LINES = 200
"""At one table."""
_DELETED_AT_ONCE = 500


class Line(NamedTuple):
    id: str
    guest_id: str
    text: str
    said_at: float


def add(database: Database, table_id: str, guest_id: str, text: str, typed: bool) -> None:
    here = lines.c.table_id == table_id
    row = {"id": secrets.token_hex(10), "table_id": table_id, "guest_id": guest_id, "text": text}
    with database.writing() as connection:
        number = (connection.scalar(select(func.max(lines.c.number)).where(here)) or 0) + 1
        connection.execute(
            lines.insert(), {**row, "number": number, "typed": typed, "said_at": database.now()}
        )
        connection.execute(lines.delete().where(here, lines.c.number <= number - KEPT_LINES))


def readable_by(database: Database, table: Table, guest_id: str) -> list[Line]:
    """Oldest first. A stranger gets only the set phrases."""
    own = (cutoffs.c.table_id == table.id) & (cutoffs.c.guest_id == guest_id)
    cutoff = func.coalesce(select(cutoffs.c.said_at).where(own).scalar_subquery(), 0)
    is_stranger = guest_id in table.group.strangers
    query = (
        select(*(lines.c[name] for name in Line._fields))
        .where(lines.c.table_id == table.id, lines.c.said_at > _oldest_kept(database))
        .where(~lines.c.typed if is_stranger else ~lines.c.typed | (lines.c.said_at > cutoff))
        .order_by(lines.c.number, lines.c.said_at, lines.c.id)
    )
    with database.reading() as connection:
        return [Line(*row) for row in connection.execute(query)][-KEPT_LINES:]


def keep_from_strangers(_: Log, step: Step) -> Consequence | None:
    """What was typed before they came stays closed to them, even if they become friends."""
    if not (isinstance(step.entry, Seated) and step.table.group.strangers):
        return None
    return Consequence(("talk", step.table.id), partial(_cut_off, step.table))


def clear_old(database: Database) -> int:
    """Deletes some of what has outlasted its days, and gives how many lines that was."""
    old = select(lines.c.id).where(lines.c.said_at <= _oldest_kept(database))
    with database.writing() as connection:
        doomed = lines.delete().where(lines.c.id.in_(old.limit(_DELETED_AT_ONCE)))
        return connection.execute(doomed).rowcount


def _cut_off(table: Table, connection: Connection) -> None:
    typed = select(func.max(lines.c.said_at)).where(lines.c.table_id == table.id, lines.c.typed)
    if (latest := connection.scalar(typed)) is None:
        return
    strangers = list(table.group.strangers)
    theirs = (cutoffs.c.table_id == table.id) & cutoffs.c.guest_id.in_(strangers)
    connection.execute(cutoffs.delete().where(theirs))
    rows = [{"table_id": table.id, "guest_id": each, "said_at": latest} for each in strangers]
    connection.execute(cutoffs.insert(), rows)


def _oldest_kept(database: Database) -> float:
    return database.now() - KEPT_DAYS * DAY
