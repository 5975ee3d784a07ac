"""Backing up a SQLite file, and copying one into PostgreSQL. Neither changes the source."""

import os
import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from filelock import Timeout
from sqlalchemy import Connection, Table, cast, func, inspect, select
from sqlalchemy.dialects.postgresql import REGCLASS

from sheepshead.game.failures import Unavailable
from sheepshead.server.store import schema, snapshots
from sheepshead.server.store.contents import Contents, contents_of
from sheepshead.server.store.database import Database
from sheepshead.server.store.failures import BadDatabase
from sheepshead.server.store.sqlite import lock_file, server_lock

ROWS_AT_ONCE = 2000


def back_up(source: Path, target: Path) -> Contents:
    """The source may be in use. The target appears whole and checked, or not at all."""
    if os.path.lexists(target):
        raise BadDatabase(f"{target} already exists. Name a new file.")
    snapshots.check(source)
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
            snapshots.checked_snapshot(source, Path(folder)).rename(target)
    except OSError as error:
        raise BadDatabase(f"Cannot write {target}: {error.strerror}.") from None
    return contents_of(target)


def copy(source: Path, url: str, report: Callable[[int, int], object]) -> Contents:
    """Fills an empty database in one transaction. `report` is told the rows done, and their
    total."""
    _require_stopped(source)
    with suppress(OSError):  # The snapshot says what is wrong.
        if fault := snapshots.why_no_database(source):
            raise BadDatabase(f"{source} {fault}")
    with tempfile.TemporaryDirectory() as folder:
        snapshot = Path(folder, source.name)
        snapshots.snapshot(source, snapshot)
        contents = contents_of(snapshot)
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
