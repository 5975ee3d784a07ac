"""Where the games are kept."""

import re
from pathlib import Path
from typing import TypeAlias

import platformdirs

from sheepshead.store.failures import BadDatabase

Location: TypeAlias = Path | str
"""A SQLite file, or a PostgreSQL URL."""

_SQLITE = "sqlite:///"
_POSTGRES = re.compile(r"postgres(ql)?(\+psycopg)?://")


def locate(url: str | None) -> Location:
    """With no URL, the file in the user's data folder."""
    url = (url or "").strip()
    if not url:
        return platformdirs.user_data_path("sheepshead", appauthor=False) / "sheepshead.db"
    if scheme := _POSTGRES.match(url):
        return f"postgresql://{url[scheme.end() :]}"
    name = url.removeprefix(_SQLITE)
    if name in (url, "", ":memory:"):
        raise BadDatabase(f"The database must be named as {_SQLITE}FILE or postgresql://…")
    return Path(name).expanduser().resolve()
