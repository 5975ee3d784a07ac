"""The game's session, on a database. No process owns a table: the log's key settles every race."""

from collections.abc import Callable, Sequence
from random import SystemRandom

from sheepshead.game.model.table import Table
from sheepshead.game.session import Session
from sheepshead.server.store.database import Database
from sheepshead.server.store.log import Log
from sheepshead.server.store.seats import Seats
from sheepshead.server.tables.bell import Bell
from sheepshead.server.tables.stored_tables import Listener, StoredTables


class Tables(Session):
    """Its requests block, and join the calling thread's transaction. From the event loop, use the
    `Scheduler`."""

    def __init__(
        self,
        database: Database,
        listeners: Sequence[Listener] = (),
        announce: Callable[[Table], None] = lambda table: None,
    ) -> None:
        """`announce` is called after each commit."""
        self.log, self.seats, self.bell = Log(database), Seats(database), Bell(database)
        self.stored = StoredTables(database, listeners, announce)
        super().__init__(self.stored, database.now, SystemRandom())
