"""A SQLite file, for one server."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event

BUSY_SECONDS = 5
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


class Sqlite:
    reads_can_wait = False
    """In WAL mode, not even for a writer."""

    def __init__(self, file: Path) -> None:
        self.name = str(file)
        # One writer: older SQLite can lose a write when two connections checkpoint at once.
        self.writer = _engine(file, pool_size=1, max_overflow=0)
        self.readers = _engine(file, pool_size=4, max_overflow=-1)
        event.listen(self.writer, "begin", _take_the_write_lock)

    def prepare_to_migrate(self, connection: Connection) -> None:
        """Every write already has the file to itself."""

    def notify(self, connection: Connection, table_id: str) -> None:
        """There is no other server to tell."""

    @contextmanager
    def listening(self, hear: Callable[[str | None], None]) -> Iterator[None]:
        yield


def lock_file(file: Path) -> Path:
    """The server holds this while it runs."""
    return Path(f"{file}.lock")


def _take_the_write_lock(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def _engine(file: Path, **pool: int) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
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
