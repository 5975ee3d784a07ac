"""A database's files hold live cards and invitations, so only their owner may read them."""

import logging
import os
import stat
from contextlib import suppress
from pathlib import Path

from sheepshead.server.store.location import data_folder

FILE_MODE, FOLDER_MODE = 0o600, 0o700
_SUFFIXES = ("", "-wal", "-shm", "-journal", ".lock", ".address", ".backups")

logger = logging.getLogger(__name__)


def create_private(file: Path) -> None:
    """Leaves a file that exists unopened, since closing it would drop SQLite's locks on it."""
    with suppress(FileExistsError):
        file.touch(FILE_MODE, exist_ok=False)


def make_private(database: Path) -> None:
    """Any folder but our own may hold other people's files, and is left as it is."""
    paths = [Path(f"{database}{suffix}") for suffix in _SUFFIXES]
    if os.path.realpath(database.parent) == os.path.realpath(data_folder()):
        paths.append(database.parent)
    for path in paths:
        try:
            mode = stat.S_IMODE(path.stat().st_mode)
            if mode & ~stat.S_IRWXU:
                path.chmod(mode & stat.S_IRWXU)
        except FileNotFoundError:
            continue
        except OSError as error:
            logger.warning("%s cannot be made private: %s.", path, error.strerror)
