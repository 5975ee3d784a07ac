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
_PLAIN_PATH = re.compile(r"([A-Za-z]:[\\/])?[^:=@]+")
"""Anything else may hold a password, so it is never repeated."""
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
        advice = f"A full path makes four slashes: {_SQLITE}/srv/games.db"
        if _PLAIN_PATH.fullmatch(url):
            advice = f"For that file, give {_SQLITE}{_with_home(Path(url)).absolute()}"
        raise BadDatabase(f"The database must be named as {_SQLITE}FILE or postgresql://… {advice}")
    if _lacks_a_slash(name):
        raise BadDatabase(
            f"With three slashes, {url} is under the current folder, and there is no such file. "
            f"For /{name}, give four: {_SQLITE}/{name}. For a new one here, give {_SQLITE}./{name}"
        )
    # Path.resolve raises on a loop of links. Opening the file gives the better message.
    return Path(os.path.realpath(_with_home(Path(name))))


def _lacks_a_slash(name: str) -> bool:
    """Whether it names nothing here, but from the root names a file, or a folder such as /var/lib.
    A folder such as /data is no sign, as many projects have one of that name too."""
    here, rooted = Path(name), Path("/", name)
    if name.startswith((".", "~")) or here.is_absolute() or os.access(here, os.F_OK):
        return False
    if len(here.parts) > 2 and not os.access(here.parent, os.F_OK):
        return os.access(rooted.parent, os.F_OK)
    return len(here.parts) > 1 and os.access(rooted, os.F_OK)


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
