"""New databases that cost little to make."""

import tempfile
from functools import cache
from pathlib import Path

from sheepshead.server.store.database import Database
from sheepshead.server.store.location import Location


def ready_made(location: Location) -> Location:
    """Where there is no SQLite file yet, it puts an empty database that needs no migration."""
    if isinstance(location, Path) and not location.exists():
        location.write_bytes(_migrated())
    return location


@cache
def _migrated() -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "games.db")
        Database(file).close()
        return file.read_bytes()
