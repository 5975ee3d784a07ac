"""What a SQLite file holds, in a line by which an operator can tell that it is the right one."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

_LABELS = {
    "guests": "Guests",
    "tables": "Tables",
    "hands": "Hands",
    "clubs": "Clubs",
    "pads": "Score pads",
}


@dataclass(frozen=True)
class Contents:
    counts: dict[str, int]
    last_played: datetime | None

    def __str__(self) -> str:
        counts = " ".join(f"{_LABELS[name]}: {count:,}." for name, count in self.counts.items())
        when = f"{self.last_played:%Y-%m-%d %H:%M} UTC" if self.last_played else "never"
        return f"{counts} Last played at a table: {when}."


def contents_of(file: Path) -> Contents:
    """The file may be from any release, so it may lack some of the tables."""
    with closing(sqlite3.connect(file)) as connection:
        present = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        counts = dict.fromkeys(_LABELS, 0)
        for name in present & counts.keys():
            (counts[name],) = connection.execute(f"SELECT count(*) FROM {name}").fetchone()
        (latest,) = connection.execute("SELECT max(at) FROM entries").fetchone()
    return Contents(counts, datetime.fromtimestamp(latest, UTC) if latest else None)
