"""Opening the database, bringing it up to date, and transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, create_engine, event, exc

BUSY_SECONDS = 5
_SCHEME = "sqlite:///"


class BadDatabase(Exception):
    """The database cannot be used, and has been left as it was."""


class Unavailable(Exception):
    """The database did not take a request, and nothing changed. It may be tried again."""


class Conflict(Unavailable):
    """Another request got there first, or removed a row that this one relied on."""


def file_of(url: str) -> Path:
    name = url.removeprefix(_SCHEME)
    if name in (url, "", ":memory:"):
        raise BadDatabase(f"The database must be a SQLite file, named as {_SCHEME}FILE.")
    return Path(name).expanduser().resolve()


class Database:
    def __init__(self, file: Path) -> None:
        # One writer: older SQLite can lose a write when two connections checkpoint at once.
        self._writer = _engine(file, "BEGIN IMMEDIATE", connections=1)
        self._readers = _engine(file, "BEGIN", connections=4)
        try:
            with self._writer.begin() as connection:
                _migrate(connection, file)
        except (exc.DatabaseError, sqlite3.Error) as error:
            self.close()
            raise BadDatabase(f"Cannot open {file}: {getattr(error, 'orig', error)}.") from None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with _guarded(), self._readers.begin() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Leaving the block commits, and the commit is on disk."""
        with _guarded(), self._writer.begin() as connection:
            yield connection

    def close(self) -> None:
        self._readers.dispose()
        self._writer.dispose()


@contextmanager
def _guarded() -> Iterator[None]:
    try:
        yield
    except exc.IntegrityError:
        raise Conflict from None
    except (exc.OperationalError, exc.TimeoutError) as error:
        raise Unavailable(str(getattr(error, "orig", error))) from error


def _engine(file: Path, begin: str, connections: int) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        pool_size=connections,
        max_overflow=0,
        pool_timeout=BUSY_SECONDS,
        hide_parameters=True,
        # The driver's own transactions are off, as they would leave schema changes outside.
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        for pragma in (
            "journal_mode=WAL",
            "synchronous=FULL",
            "foreign_keys=ON",
            "secure_delete=ON",
        ):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine


def _migrate(connection: Connection, file: Path) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "sheepshead.store:migrations")
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if MigrationContext.configure(connection).get_current_revision() not in {None, *known}:
        raise BadDatabase(f"{file} was written by a newer Sheepshead. Upgrade to open it.")
    command.upgrade(config, "head")
