"""Checking a SQLite file, and copying it whole. It may be in use, and from any release."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sheepshead.server.store.failures import BadDatabase, DamageFound, cause_of
from sheepshead.server.store.privacy import FOLDER_MODE, create_private
from sheepshead.server.store.sqlite import BUSY_SECONDS, require_recent_sqlite

GiveUp = Callable[[], bool]
"""Asked every so often. If it says so, the work ends with `BadDatabase`."""

_STEPS_BETWEEN_ASKING = 100_000
_HEADER = b"SQLite format 3\0"
_JSON_COLUMNS = """
    SELECT tables.name, columns.name
    FROM sqlite_master tables, pragma_table_info(tables.name) columns
    WHERE tables.type = 'table' AND columns.type = 'JSON'
"""


@contextmanager
def opened(file: Path, give_up: GiveUp | None = None) -> Iterator[sqlite3.Connection]:
    require_recent_sqlite()
    if not os.path.isfile(file):  # noqa: PTH113 - `Path.is_file` raises on some bad names
        raise BadDatabase(f"There is no database at {file}.")
    address = f"{file.absolute().as_uri()}?mode=rw"
    try:
        with closing(sqlite3.connect(address, timeout=BUSY_SECONDS, uri=True)) as connection:
            connection.set_progress_handler(give_up, _STEPS_BETWEEN_ASKING)
            names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if not names >= {"alembic_version", "guests", "entries"}:
                raise BadDatabase(f"{file} is not a Sheepshead database.")
            yield connection
    except sqlite3.Error as error:
        # Its subclasses are for a full disk, a lock and the like.
        if type(error) is sqlite3.DatabaseError:
            raise DamageFound(file, cause_of(error)) from None
        raise BadDatabase(f"Cannot copy {file}: {cause_of(error)}.") from error


def why_no_database(file: Path) -> str | None:
    """The end of a sentence about a file that a person has named, if it is not SQLite's at all.

    Not for a file that this process has open: closing it here would drop SQLite's locks."""
    with file.open("rb") as opening:
        start = opening.read(len(_HEADER))
    if start == _HEADER:
        return None
    advice = "If it is packed, as a .gz or .zip is, unpack it first."
    return f"is not a database. {advice}" if start else "is empty."


def check(file: Path, give_up: GiveUp | None = None) -> None:
    """Raises `DamageFound`. SQLite's own check does not look inside a value."""
    with opened(file, give_up) as connection:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise DamageFound(file, verdict.splitlines()[-1])
        for table, column in connection.execute(_JSON_COLUMNS).fetchall():
            value = _quoted(column)
            unreadable = f"{value} IS NOT NULL AND NOT json_valid({value})"
            if connection.execute(f"SELECT 1 FROM {_quoted(table)} WHERE {unreadable}").fetchone():
                raise DamageFound(file, f"a row of {table} cannot be read")


def snapshot(source: Path, target: Path, give_up: GiveUp | None = None) -> None:
    """The new file is private and on the disk, and holds nothing that had been deleted."""

    def pause() -> bool:
        # If it all went to the disk at the end, moves would queue behind it.
        os.fsync(written.fileno())
        return bool(give_up and give_up())

    with opened(source) as connection:
        create_private(target)
        with target.open("rb+") as written:
            connection.set_progress_handler(pause, _STEPS_BETWEEN_ASKING)
            connection.execute("VACUUM INTO ?", [str(target)])
            os.fsync(written.fileno())


def checked_snapshot(source: Path, scratch: Path, give_up: GiveUp | None = None) -> Path:
    """Gives a file in that folder. Check the source first, as copying can hide its damage."""
    copy = scratch / "unfinished"
    snapshot(source, copy, give_up)
    try:
        check(copy, give_up)
    except DamageFound as damage:
        raise BadDatabase(f"The copy of {source} came out damaged: {damage.cause}.") from None
    return copy


@contextmanager
def scratch_folder(folder: Path) -> Iterator[Path]:
    """For whoever holds the database's lock. What a killed process left there is thrown away."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(FOLDER_MODE)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def sync_folder(folder: Path) -> None:
    """So that a renaming outlasts a power cut. Windows cannot open a folder."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))
