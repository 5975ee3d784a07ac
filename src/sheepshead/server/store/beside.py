"""What is kept beside a SQLite file: its backups, its rescues, and what a restore replaces."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from sheepshead.server.store.failures import BadDatabase

_BACKUP = re.compile(r"(\d+)-(\d{4}-\d\d-\d\d-\d{4})(?:-([\w-]+))?\.db")
_TIME = "%Y-%m-%d-%H%M"


@dataclass(frozen=True, order=True)
class Backup:
    number: int
    """It gives the order, since the clock can be set back."""
    made: datetime
    occasion: str | None
    """Why it was made, unless it is a daily one."""
    file: Path


def backup_folder(database: Path) -> Path:
    return Path(f"{database}.backups")


def damage_note(database: Path) -> Path:
    """Holds the cause, from when a check fails until one passes or a backup is restored."""
    return backup_folder(database) / "damage.txt"


def restore_note(database: Path) -> Path:
    """Says that the database is meant to differ from its newest backup."""
    return backup_folder(database) / "restored.txt"


def replacing_folder(database: Path) -> Path:
    """It is there only while a restore is changing the files."""
    return Path(f"{database}.replacing")


def backups_of(database: Path) -> list[Backup]:
    """The oldest first. Any other file in their folder is the host's own."""
    found = []
    for file in _files_in(backup_folder(database)):
        if name := _BACKUP.fullmatch(file.name):
            with suppress(ValueError):
                made = datetime.strptime(name[2], _TIME).replace(tzinfo=UTC)
                found.append(Backup(int(name[1]), made, name[3], file))
    return sorted(found)


def next_backup(database: Path, now: float, occasion: str | None) -> Path:
    number = max((each.number for each in backups_of(database)), default=0) + 1
    name = f"{number:04}-{datetime.fromtimestamp(now, UTC):{_TIME}}"
    return backup_folder(database) / (f"{name}-{occasion}.db" if occasion else f"{name}.db")


def next_replaced_folder(database: Path) -> Path:
    return _unused(f"{database}.replaced-{datetime.now(UTC):{_TIME}}")


def rescues_of(database: Path) -> list[Path]:
    """The oldest first."""
    rescue = re.compile(rf"{re.escape(database.name)}\.rescued(-\d+)?")
    found = (file for file in _files_in(database.parent) if rescue.fullmatch(file.name))
    return sorted(found, key=lambda file: (len(file.name), file.name))


def next_rescue(database: Path) -> Path:
    return _unused(f"{database}.rescued")


def refuse_a_lost_database(database: Path) -> None:
    """SQLite would make an empty one, and everyone would be a stranger."""
    if replacing_folder(database).exists():
        raise BadDatabase(
            f"A restore of {database} was cut off. Nothing is lost: run the same "
            "`sheepshead restore` command again."
        )
    if database.exists() and database.stat().st_size:
        return
    copies = rescues_of(database) + [backup_folder(database)] * bool(backups_of(database))
    if copies:
        raise BadDatabase(
            f"{database} is {'empty' if database.exists() else 'missing'}. To get its games back, "
            f'run: sheepshead restore --database "sqlite:///{database}". To start with no games '
            f"instead, move away {' and '.join(map(str, copies))}."
        )


def _unused(wanted: str) -> Path:
    names = (f"{wanted}-{n}" if n > 1 else wanted for n in count(1))
    return Path(next(name for name in names if not os.path.lexists(name)))


def _files_in(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return []
