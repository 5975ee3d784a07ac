"""A SQLite file, for one server."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock
from sqlalchemy import URL, Connection, CursorResult, Delete, Engine, create_engine, event, exc

from sheepshead.game.failures import Unavailable
from sheepshead.server.store import schema
from sheepshead.server.store.beside import next_rescue, refuse_a_lost_database
from sheepshead.server.store.failures import BadDatabase
from sheepshead.server.store.privacy import FILE_MODE, create_private, make_private

BUSY_SECONDS = 5
OLDEST_VERSION = (3, 35)
"""The first with RETURNING and DROP COLUMN."""
GUESTS_REMOVED = "PRAGMA user_version"
"""Counts those that were erased, merged or cleared out, so a backup can tell if others are lost."""
_WIPE_WAIT_MILLISECONDS, _SECONDS_BETWEEN_WIPES = 20, 0.1
# Without `fullfsync`, macOS reports a write as done while it is still in the drive's cache.
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",
    "foreign_keys=ON",
    "secure_delete=ON",
)


class Sqlite:
    reads_can_wait = False
    """In WAL mode, not even for a writer."""

    def __init__(self, file: Path) -> None:
        require_recent_sqlite()
        self.name = str(file)
        try:
            refuse_a_lost_database(file)
            # SQLite gives its -wal and -shm files the same permissions.
            create_private(file)
        except OSError as error:
            raise BadDatabase(f"Cannot open {file}: {error.strerror}.") from None
        # One writer: older SQLite can lose a write when two connections checkpoint at once.
        self.writer = _engine(file, "rwc", pool_size=1, max_overflow=0)
        self.readers = _engine(file, "rw", pool_size=8, max_overflow=-1)
        event.listen(self.writer, "begin", _take_the_write_lock)
        event.listen(self.writer, "after_execute", _count_removed_guests, named=True)
        self._files = (file, Path(f"{file}-wal"))
        self._rescued: Path | None = None
        self._opened: list[os.stat_result] = []

    def prepare_to_migrate(self, connection: Connection) -> None:
        """Every write already has the file to itself."""
        self._opened = [file.stat() for file in self._files if file.exists()]

    def leave_upkeep_to_the_server(self, connection: Connection) -> None:
        """So that only one connection ever checkpoints."""
        connection.exec_driver_sql("PRAGMA wal_autocheckpoint=0")

    def finish_opening(self) -> None:
        """Only now is the file known to be ours to change."""
        make_private(self._files[0])

    def check_before_writing(self) -> None:
        """SQLite would go on writing to a file that has been deleted, and that a restart loses."""
        with suppress(FileNotFoundError):
            if all(map(os.path.samestat, self._opened, map(os.stat, self._files))):
                return
        raise Unavailable(
            f"{self.name} or its -wal file was deleted or replaced while in use. {self._rescue()}"
        )

    def _rescue(self) -> str:
        """The writer still has the old files open, and they last only until it closes."""
        if not self._rescued:
            copy = next_rescue(self._files[0])
            try:
                with closing(self.writer.raw_connection()) as connection:
                    copy.touch(FILE_MODE, exist_ok=False)
                    connection.cursor().execute("VACUUM INTO ?", [str(copy)])
            except (OSError, sqlite3.Error) as error:
                with suppress(OSError):
                    copy.unlink()
                return (
                    f"Its games could not be saved ({error}). Stop the server, and restore a backup"
                )
            self._rescued = copy
        return (
            f"Its games were saved as {self._rescued}. "
            "Stop the server, and run `sheepshead restore`"
        )

    def advice_on(self, error: Exception) -> str:
        """What to do about a failure to open."""
        advice = " If it is damaged, restore a backup with `sheepshead restore`."
        return advice * (type(error) is exc.DatabaseError)

    def try_a_write(self, connection: Connection) -> None:
        _add_to_removed(connection, 0)

    def wipe_old_pages(self) -> None:
        """The -wal file keeps them until it is emptied, which a long backup can put off. Moves wait
        while a try waits for readers, so the tries are short."""
        deadline = time.monotonic() + BUSY_SECONDS
        with suppress(sqlite3.OperationalError):
            while not self._empty_the_wal() and time.monotonic() < deadline:
                time.sleep(_SECONDS_BETWEEN_WIPES)

    def _empty_the_wal(self) -> bool:
        with closing(self.writer.raw_connection()) as connection:
            cursor = connection.cursor()
            cursor.execute(f"PRAGMA busy_timeout = {_WIPE_WAIT_MILLISECONDS}")
            try:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                ((was_busy, _, _),) = cursor.fetchall()
            finally:
                cursor.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
                cursor.close()
        return not was_busy

    def take_turn(self, connection: Connection, lock: int) -> None:
        """Every write already has the file to itself."""

    def notify(self, connection: Connection, table_ids: Sequence[str]) -> None:
        """There is no other server to tell."""

    @contextmanager
    def listening(self, hear: Callable[[str | None], None]) -> Iterator[None]:
        yield


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_VERSION:
        oldest = ".".join(map(str, OLDEST_VERSION))
        raise BadDatabase(
            f"Sheepshead needs SQLite {oldest} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Install a newer Python or SQLite, or use PostgreSQL."
        )


def lock_file(file: Path) -> Path:
    return Path(f"{file}.lock")


def server_lock(file: Path) -> BaseFileLock:
    """The server holds this while it runs."""
    return FileLock(lock_file(file), mode=FILE_MODE)


def _count_removed_guests(
    conn: Connection, clauseelement: object, result: CursorResult[Any], **_: object
) -> None:
    if isinstance(clauseelement, Delete) and clauseelement.table is schema.guests:
        _add_to_removed(conn, result.rowcount)


def _add_to_removed(connection: Connection, guests: int) -> None:
    before = connection.exec_driver_sql(GUESTS_REMOVED).scalar_one()
    connection.exec_driver_sql(f"{GUESTS_REMOVED} = {before + guests}")


def _take_the_write_lock(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def _engine(file: Path, mode: str, **pool: int) -> Engine:
    """In mode `rw`, a file that has gone is not made afresh."""
    engine = create_engine(
        URL.create(
            "sqlite", database=file.absolute().as_uri(), query={"mode": mode, "uri": "true"}
        ),
        pool_timeout=BUSY_SECONDS,
        hide_parameters=True,
        # The driver's own transactions are off, as they would leave schema changes outside.
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
        **pool,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine
