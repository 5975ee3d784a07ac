"""Where the games are kept."""

import os
import re
from pathlib import Path
from typing import TypeAlias

import platformdirs

from sheepshead.server.store.failures import BadDatabase

Location: TypeAlias = Path | str
"""A SQLite file, or a PostgreSQL URL."""

_SQLITE = "sqlite:///"
_POSTGRES = re.compile(r"postgres(ql)?(\+psycopg)?://")


def data_folder() -> Path:
    return platformdirs.user_data_path("sheepshead", appauthor=False)


def locate(url: str | None) -> Location:
    """With no URL, the file in the user's data folder."""
    url = (url or "").strip()
    if not url:
        return data_folder() / "sheepshead.db"
    if scheme := _POSTGRES.match(url):
        return f"postgresql://{url[scheme.end() :]}"
    name = url.removeprefix(_SQLITE)
    if name in (url, "", ":memory:"):
        raise BadDatabase(f"The database must be named as {_SQLITE}FILE or postgresql://…")
    # Path.resolve raises on a loop of links. Opening the file gives the better message.
    return Path(os.path.realpath(_with_home(Path(name))))


def _with_home(file: Path) -> Path:
    """In `~/games.db` the tilde is a home folder. In `~games.db` it is part of the file's name."""
    if len(file.parts) == 1 and file.name != "~":
        return file
    try:
        return file.expanduser()
    except RuntimeError:
        raise BadDatabase(
            f"There is no home folder {file.parts[0]}. Give the database's full path."
        ) from None
