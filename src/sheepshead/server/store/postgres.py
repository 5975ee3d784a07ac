"""A PostgreSQL database, for any number of servers."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, Engine, create_engine, event, text

from sheepshead.server.store.failures import BadDatabase, cause_of
from sheepshead.server.store.postgres_tls import must_require_tls

CONNECTIONS = 4
"""For reading, and as many for writing. Listening takes one more."""
BUSY_SECONDS = 5

_CHANNEL = "sheepshead"
_TABLES_A_NOTICE = 300
"""A notice holds under 8,000 bytes."""
_MIGRATION_LOCK = 0x5EE9_5EAD
_NOTIFY = text(f"SELECT pg_notify('{_CHANNEL}', each) FROM unnest(CAST(:payloads AS text[])) each")
# The URL may override these. They turn a silent network into an error within seconds.
_DEFAULTS = {
    "application_name": "sheepshead",
    "connect_timeout": "3",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}
# A frozen process must not hold a table's lock, and an acknowledged move must be on disk.
_SESSION = f"""
    SET lock_timeout = '{BUSY_SECONDS}s';
    SET idle_in_transaction_session_timeout = '30s';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""
_WITHOUT_TLS = (
    " A database on another machine needs TLS. Turn it on there, or, if the network between is "
    "private, add sslmode=disable to the URL, as in postgresql://HOST/NAME?sslmode=disable"
)

logger = logging.getLogger(__name__)


class Postgres:
    reads_can_wait = True

    def __init__(self, url: str) -> None:
        try:
            given = conninfo_to_dict(url)
        except (psycopg.Error, ValueError):
            # The driver's own message would repeat the password.
            raise BadDatabase(
                "That PostgreSQL address cannot be read. Its form is "
                "postgresql://USER:PASSWORD@HOST:PORT/NAME, with odd characters percent-encoded."
            ) from None
        self.name = f"the PostgreSQL database {given.get('dbname', '')}".strip()
        self._parameters: dict[str, Any] = {**_DEFAULTS, **given, "client_encoding": "utf8"}
        self._added_tls = must_require_tls(given)
        if self._added_tls:
            self._parameters["sslmode"] = "require"
        self._sender = secrets.token_hex(4)
        self.writer = self._engine(isolation_level="READ COMMITTED")
        self.readers = self._engine(isolation_level="AUTOCOMMIT")

    def prepare_to_migrate(self, connection: Connection) -> None:
        """Servers that start together take turns."""
        encoding = connection.scalar(text("SHOW server_encoding"))
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise BadDatabase(f"Names need UTF8, and {self.name} has the encoding {encoding}.")
        connection.execute(text("SET LOCAL lock_timeout = 0"))
        connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))

    def leave_upkeep_to_the_server(self, connection: Connection) -> None:
        """No client does any."""

    def finish_opening(self) -> None:
        """Its files are the server's own concern."""

    def advice_on(self, error: Exception) -> str:
        """What to do about a failure to open."""
        return _WITHOUT_TLS * (self._added_tls and "SSL" in cause_of(error))

    def check_before_writing(self) -> None:
        """The server itself refuses what it cannot keep."""

    def try_a_write(self, connection: Connection) -> None:
        connection.execute(text("SELECT pg_current_xact_id()"))

    def wipe_old_pages(self) -> None:
        """Only the server can: it vacuums, and recycles its journal, in its own time."""

    def take_turn(self, connection: Connection, lock: int) -> None:
        connection.execute(text(f"SELECT pg_advisory_xact_lock({lock:d})"))

    def notify(self, connection: Connection, table_ids: Sequence[str]) -> None:
        starts = range(0, len(table_ids), _TABLES_A_NOTICE)
        parts = (table_ids[start : start + _TABLES_A_NOTICE] for start in starts)
        payloads = [" ".join((self._sender, *part)) for part in parts]
        connection.execute(_NOTIFY, {"payloads": payloads})

    @contextmanager
    def listening(self, hear: Callable[[str | None], None]) -> Iterator[None]:
        stopping = threading.Event()
        listener = threading.Thread(target=self._listen, args=(hear, stopping), daemon=True)
        listener.start()
        try:
            yield
        finally:
            stopping.set()
            listener.join(timeout=1)

    def _listen(self, hear: Callable[[str | None], None], stopping: threading.Event) -> None:
        while not stopping.is_set():
            try:
                with psycopg.connect(autocommit=True, **self._parameters) as connection:
                    connection.execute(f"LISTEN {_CHANNEL}")
                    # Whatever was sent while nobody listened is lost.
                    hear(None)
                    self._relay(connection, hear, stopping)
            except psycopg.Error:
                logger.warning("The database's notifications were lost. Listening again.")
                # The other connections have probably gone too, and each would fail a request.
                self.writer.dispose()
                self.readers.dispose()
                hear(None)
                stopping.wait(1)

    def _relay(
        self, connection: psycopg.Connection, hear: Callable[[str], None], stopping: threading.Event
    ) -> None:
        while not stopping.is_set():
            for notice in connection.notifies(timeout=0.25):
                sender, *table_ids = notice.payload.split()
                for table_id in table_ids if sender != self._sender else ():
                    hear(table_id)

    def _engine(self, **options: Any) -> Engine:
        engine = create_engine(
            "postgresql+psycopg://",
            connect_args=self._parameters,
            pool_size=CONNECTIONS,
            max_overflow=0,
            pool_timeout=BUSY_SECONDS,
            hide_parameters=True,
            use_native_hstore=False,
            **options,
        )

        @event.listens_for(engine, "connect")
        def configure(connection: psycopg.Connection, _record: object) -> None:
            connection.execute(_SESSION)
            connection.commit()

        return engine
