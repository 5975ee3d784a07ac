"""Opening the database, bringing it up to date, and transactions."""

import asyncio
import json
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from prometheus_client import Counter
from sqlalchemy import Connection, exc, select

from sheepshead.game.clock import Clock
from sheepshead.game.failures import Conflict, Damaged, Unavailable
from sheepshead.server.store import schema
from sheepshead.server.store.backups import Backups
from sheepshead.server.store.failures import BadDatabase, Busy, Deadlock, cause_of
from sheepshead.server.store.location import Location
from sheepshead.server.store.sqlite import Sqlite

if TYPE_CHECKING:
    from sheepshead.server.store.postgres import Postgres

Answer = TypeVar("Answer")

_FAILURES = Counter("sheepshead_database_failures", "Reads and writes that the database failed.")
_TRIES = 10
_LOST_RACES = {"40001": Deadlock, "40P01": Deadlock, "55P03": Busy}
"""By SQLSTATE: PostgreSQL's serialization failure, deadlock and lock timeout."""
_SECONDS_UNWELL = 2.0
"""After a failed write. A small write can succeed on a disk that is too full for a move."""


class _Transaction(threading.local):
    connection: Connection | None = None
    afterwards: list[Callable[[], object]]
    deadlock: Deadlock | None = None

    @contextmanager
    def part(self) -> Iterator[None]:
        """A part that tried again after a deadlock would meet the same locks, and one that gave up
        would be missing from the commit. So every later part fails too."""
        if self.deadlock:
            raise self.deadlock
        try:
            with _guarded():
                yield
        except Deadlock as error:
            self.deadlock = error
            raise


class Database:
    def __init__(
        self,
        location: Location,
        clock: Clock = time.time,
        keep_backups: int = 0,
        *,
        beside_a_server: bool = False,
    ) -> None:
        """`beside_a_server` is for a command that may run while the database is served. It then
        migrates nothing, since an older server could not go on."""
        self.now = clock
        """The server's time of day. Nothing else in it asks the system."""
        self._backend = _backend_for(location)
        self.backups: Backups | None = None
        if keep_backups and isinstance(location, Path):
            self.backups = Backups(location, keep_backups, clock)
        self._open = _Transaction()
        self._has_met_damage = False
        self._failed_at = self._checked_at = -_SECONDS_UNWELL
        try:
            with self._backend.writer.begin() as connection:
                self._backend.prepare_to_migrate(connection)
                if beside_a_server:
                    self._backend.leave_upkeep_to_the_server(connection)
                    _require_up_to_date(connection, self._backend.name)
                _migrate(connection, self._backend.name, self.backups)
        except (exc.DBAPIError, sqlite3.Error) as error:
            self.close()
            advice = self._backend.advice_on(error)
            raise BadDatabase(
                f"Cannot open {self._backend.name}: {cause_of(error)}.{advice}"
            ) from None
        except BadDatabase:
            self.close()
            raise
        self._backend.finish_opening()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Each statement sees the latest commit, and this thread's own transaction."""
        try:
            if joined := self._open.connection:
                with self._open.part():
                    yield joined
            else:
                with _guarded(), self._backend.readers.connect() as connection:
                    yield connection
        except Damaged:
            self.note_damage()
            raise

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Leaving the block commits, and the commit is on disk. A block inside another is a part
        of it, which can fail alone but is committed only with the whole."""
        if joined := self._open.connection:
            promised = len(self._open.afterwards)
            try:
                with self._open.part(), joined.begin_nested():
                    yield joined
            except BaseException:
                del self._open.afterwards[promised:]
                raise
            return
        afterwards: list[Callable[[], object]] = []
        self._open.afterwards = afterwards
        try:
            with _guarded():
                self._backend.check_before_writing()
                with self._backend.writer.begin() as self._open.connection:
                    yield self._open.connection
                    if self._open.deadlock:
                        raise self._open.deadlock
        except Damaged:
            self.note_damage()
            raise
        except Unavailable as error:
            if not isinstance(error, Conflict | Busy):
                self._failed_at = time.monotonic()
            raise
        finally:
            self._open.connection = self._open.deadlock = None
        for call in afterwards:
            call()

    def atomically(self, work: Callable[[], Answer]) -> Answer:
        """All that `work` writes is stored, or none of it. It starts again if it loses a race."""
        for _ in range(_TRIES):
            with suppress(Conflict), self.writing():
                return work()
        raise Conflict(f"a transaction lost {_TRIES} races in a row")

    def take_turn(self, lock: int) -> None:
        """Waits until no other transaction has this lock. This thread's keeps it to its end."""
        with self.writing() as connection:
            self._backend.take_turn(connection, lock)

    def once_committed(self, call: Callable[[], object]) -> None:
        """Calls it now, or when this thread's transaction has committed."""
        if self._open.connection:
            self._open.afterwards.append(call)
        else:
            call()

    async def read_briefly(self, read: Callable[[], Answer]) -> Answer:
        """Reads a few rows by key. On SQLite, that costs less than handing it to a thread."""
        return await asyncio.to_thread(read) if self._backend.reads_can_wait else read()

    def notify(self, connection: Connection, table_ids: Sequence[str]) -> None:
        """Tells the other servers, when this transaction commits, that tables have changed."""
        self._backend.notify(connection, table_ids)

    def listening(self, hear: Callable[[str | None], None]) -> AbstractContextManager[None]:
        """Another thread calls `hear` with each table that another server changes, and with None
        when some may have been missed."""
        return self._backend.listening(hear)

    def check(self) -> None:
        """Raises `Unavailable` unless the database can be read, and keeps what it is given."""
        with self.reading() as connection:
            connection.execute(select(schema.tables.c.id).limit(1))
        self._backend.check_before_writing()
        now = time.monotonic()
        if now < self._failed_at + _SECONDS_UNWELL:
            raise Unavailable("a write has just failed")
        if now > self._checked_at + 1:
            with self.writing() as connection:
                self._backend.try_a_write(connection)
            self._checked_at = now

    def note_damage(self) -> None:
        """It shows in `trouble` from now on, since the backups' check does not see every kind."""
        self._has_met_damage = True
        if self.backups:
            self.backups.doubt()

    @property
    def trouble(self) -> str | None:
        """What the host must act on, though games may go on. Anyone may read it."""
        met = (
            "The server's database is damaged. Restore a backup." if self._has_met_damage else None
        )
        return (self.backups.trouble if self.backups else None) or met

    def back_up_if_due(self) -> None:
        if self.backups:
            # A file that has taken the database's name is not the database.
            self._backend.check_before_writing()
            self.backups.make_if_due()

    def wipe_old_pages(self) -> None:
        """So that what was just deleted is in no file. Call it outside any transaction."""
        with _guarded():
            self._backend.wipe_old_pages()

    def close(self) -> None:
        self._backend.readers.dispose()
        self._backend.writer.dispose()


def _backend_for(location: Location) -> "Sqlite | Postgres":
    if isinstance(location, Path):
        return Sqlite(location)
    try:
        from sheepshead.server.store.postgres import Postgres
    except ImportError:
        raise BadDatabase(
            'PostgreSQL needs the postgres extra. In the checkout, run: pip install ".[postgres]"'
        ) from None
    return Postgres(location)


@contextmanager
def _guarded() -> Iterator[None]:
    try:
        yield
    except exc.IntegrityError:
        raise Conflict from None
    except (exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError) as error:
        if lost := _LOST_RACES.get(getattr(getattr(error, "orig", None), "sqlstate", "")):
            raise lost(cause_of(error)) from error
        _FAILURES.inc()
        raise Unavailable(cause_of(error)) from error
    except (exc.DatabaseError, json.JSONDecodeError, UnicodeDecodeError) as error:
        # Its subclasses are faults in our own statements.
        if isinstance(error, exc.DatabaseError) and type(error) is not exc.DatabaseError:
            raise
        _FAILURES.inc()
        unreadable = not isinstance(error, exc.DatabaseError)
        raise Damaged("a row cannot be read" if unreadable else cause_of(error)) from error


def require_known_version(found: str | None, name: str) -> None:
    if found and found not in _versions():
        raise BadDatabase(f"A newer Sheepshead wrote {name}. Upgrade to open it.")


def _migrate(connection: Connection, name: str, backups: Backups | None) -> None:
    found = MigrationContext.configure(connection).get_current_revision()
    require_known_version(found, name)
    if found != _versions()[0]:
        if found and backups:
            backups.make_before_upgrading(found)
        command.upgrade(_alembic_on(connection), "head")


def _require_up_to_date(connection: Connection, name: str) -> None:
    found = MigrationContext.configure(connection).get_current_revision()
    if not found:
        raise BadDatabase(f"Sheepshead has stored nothing in {name}.")
    if found in _versions()[1:]:
        raise BadDatabase(f"An older Sheepshead wrote {name}. Serve it with this one first.")


@cache
def _versions() -> list[str]:
    """The newest first."""
    scripts = ScriptDirectory.from_config(_alembic_on(None))
    return [script.revision for script in scripts.walk_revisions()]


def _alembic_on(connection: Connection | None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "sheepshead.server.store:migrations")
    return config
