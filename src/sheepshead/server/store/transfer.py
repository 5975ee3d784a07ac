"""Backing up a SQLite file, and copying one into PostgreSQL. Neither changes the source."""

import os
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from filelock import Timeout
from sqlalchemy import Connection, Table, cast, func, inspect, select
from sqlalchemy.dialects.postgresql import REGCLASS

from sheepshead.game.failures import Unavailable
from sheepshead.server.store import schema
from sheepshead.server.store.contents import Contents, contents_of
from sheepshead.server.store.database import Database
from sheepshead.server.store.failures import BadDatabase, cause_of
from sheepshead.server.store.privacy import create_private
from sheepshead.server.store.sqlite import (
    BUSY_SECONDS,
    lock_file,
    require_recent_sqlite,
    server_lock,
)

ROWS_AT_ONCE = 2000


def back_up(source: Path, target: Path) -> Contents:
    """The source may be in use. The target appears whole, or not at all."""
    if os.path.lexists(target):
        raise BadDatabase(f"{target} already exists. Name a new file.")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
            partial = Path(folder, "games.db")
            contents = _snapshot(source, partial)
            with partial.open("rb+") as written:
                os.fsync(written.fileno())
            partial.rename(target)
    except OSError as error:
        raise BadDatabase(f"Cannot write {target}: {error.strerror}.") from None
    return contents


def copy(source: Path, url: str, report: Callable[[int, int], object]) -> Contents:
    """Fills an empty database in one transaction. `report` is told the rows done, and their
    total."""
    _require_stopped(source)
    with tempfile.TemporaryDirectory() as folder:
        snapshot = Path(folder, source.name)
        contents = _snapshot(source, snapshot)
        with closing(Database(snapshot)) as old, closing(Database(url)) as new:
            try:
                with old.reading() as reader, new.writing() as writer:
                    _copy_rows(reader, writer, report)
            except Unavailable as error:
                raise BadDatabase(f"The copy failed, and left nothing behind. {error}") from None
    return contents


def _copy_rows(
    reader: Connection, writer: Connection, report: Callable[[int, int], object]
) -> None:
    if any(_counts(writer).values()):
        raise BadDatabase("The PostgreSQL database already holds players. Copy into an empty one.")
    counts, done = _counts(reader), 0
    if unknown := {*inspect(reader).get_table_names()} - {*counts, "alembic_version"}:
        raise BadDatabase(f"These tables would be left behind: {', '.join(sorted(unknown))}.")
    for table in schema.metadata.sorted_tables:
        for rows in reader.execute(select(table)).mappings().partitions(ROWS_AT_ONCE):
            writer.execute(table.insert(), [dict(row) for row in rows])
            done += len(rows)
            report(done, sum(counts.values()))
        _number_on_after_the_copy(writer, table)
    writer.exec_driver_sql(f"ANALYZE {', '.join(counts)}")


def _number_on_after_the_copy(writer: Connection, table: Table) -> None:
    """If the database numbers the table's rows, it would otherwise start again from 1."""
    if (column := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, column.name)
        writer.execute(select(func.setval(cast(sequence, REGCLASS), func.max(column))))


def _counts(connection: Connection) -> dict[str, int]:
    return {
        name: connection.execute(select(func.count()).select_from(table)).scalar_one()
        for name, table in schema.metadata.tables.items()
    }


def _snapshot(source: Path, target: Path) -> Contents:
    require_recent_sqlite()
    if not source.is_file():
        raise BadDatabase(f"There is no database at {source}.")
    create_private(target)
    try:
        with closing(sqlite3.connect(source, timeout=BUSY_SECONDS)) as connection:
            names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if not names >= {"alembic_version", "guests", "entries"}:
                raise BadDatabase(f"{source} is not a Sheepshead database.")
            connection.execute("VACUUM INTO ?", [str(target)])
        return contents_of(target)
    except sqlite3.Error as error:
        raise BadDatabase(f"Cannot copy {source}: {cause_of(error)}.") from None


def _require_stopped(source: Path) -> None:
    try:
        if lock_file(source).exists():
            server_lock(source).acquire(timeout=0).lock.release()
    except Timeout:
        raise BadDatabase(
            f"A server is running on {source}, and its next moves would be left behind. "
            "Stop it first, or copy a backup."
        ) from None
    except OSError as error:
        raise BadDatabase(f"Cannot open {lock_file(source)}: {error.strerror}.") from None
