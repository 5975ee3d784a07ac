"""Putting a backup in a SQLite file's place. Nothing is deleted, wherever it is cut off."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from filelock import Timeout

from sheepshead.server.store import beside, snapshots
from sheepshead.server.store.contents import Contents, contents_of
from sheepshead.server.store.database import require_known_version
from sheepshead.server.store.failures import BadDatabase, DamageFound
from sheepshead.server.store.privacy import FOLDER_MODE, create_private
from sheepshead.server.store.sqlite import lock_file, server_lock

_PARTS = ("", "-wal", "-shm", "-journal")
"""Left behind, the others would corrupt the restored file. The old one's last moves are in them."""


class NoBackup(BadDatabase):
    pass


@dataclass(frozen=True)
class Restored:
    source: str
    made: datetime | None
    contents: Contents
    replaced: list[Path]
    """The folders that hold what was there: one, unless an earlier restore was cut off."""


def restore(database: Path, backup: Path | BinaryIO | None = None) -> Restored:
    """With no backup given, it takes the newest automatic one, or a rescue that is newer still."""
    try:
        source = backup or _newest_copy(database)
        if isinstance(source, Path):
            source = _find(source, database)
        database.parent.mkdir(FOLDER_MODE, parents=True, exist_ok=True)
        with (
            _no_server_on(database),
            snapshots.scratch_folder(Path(f"{database}.unfinished")) as scratch,
        ):
            _hand_over(scratch, database)
            if isinstance(source, Path):
                name, made, file = str(source), _when_made(source, database), source
            else:
                name, made, file = "standard input", None, scratch / "input"
                with file.open("wb") as received:
                    shutil.copyfileobj(source, received)
            try:
                _check(file, name, database)
                copy = snapshots.checked_snapshot(file, scratch)
            except BadDatabase as error:
                raise BadDatabase(str(error).replace(str(file), name)) from None
            return Restored(name, made, contents_of(copy), _swap_in(copy, database))
    except OSError as error:
        raise BadDatabase(f"Cannot restore {database}: {error.strerror}.") from None


def _newest_copy(database: Path) -> Path:
    copies = beside.rescues_of(database)[-1:]
    copies += [backup.file for backup in beside.backups_of(database)[-1:]]
    if not copies:
        raise NoBackup(f"{database} has no automatic backup. Name the file to restore.")
    return max(copies, key=lambda file: file.stat().st_mtime)


def _find(named: Path, database: Path) -> Path:
    """A bare name that is not in the current folder is looked for among the backups."""
    folder = beside.backup_folder(database)
    for file in (named, folder / named) if len(named.parts) == 1 else (named,):
        if file.is_file():
            return file
    names = ", ".join(each.file.name for each in reversed(beside.backups_of(database)))
    choices = f" These are in {folder}, the newest first: {names}" if names else ""
    raise BadDatabase(f"There is no backup at {named}.{choices}")


def _when_made(file: Path, database: Path) -> datetime:
    named = (each.made for each in beside.backups_of(database) if each.file.name == file.name)
    return next(named, datetime.fromtimestamp(file.stat().st_mtime, UTC))


def _check(file: Path, name: str, database: Path) -> None:
    others = [each.file for each in beside.backups_of(database) if each.file.name != file.name]
    advice = f" Name another, such as {others[-1]}" if others else ""
    if fault := snapshots.why_no_database(file):
        is_automatic = file.parent == beside.backup_folder(database)
        raise BadDatabase(f"Nothing was restored, as {name} {fault}{advice * is_automatic}")
    try:
        snapshots.check(file)
    except DamageFound as damage:
        raise BadDatabase(
            f"Nothing was restored, as {name} is damaged: {damage.cause}.{advice}"
        ) from None
    with snapshots.opened(file) as connection:
        for (version,) in connection.execute("SELECT version_num FROM alembic_version").fetchall():
            require_known_version(version, name)


@contextmanager
def _no_server_on(database: Path) -> Iterator[None]:
    try:
        held = server_lock(database).acquire(timeout=0)
    except Timeout:
        raise BadDatabase(
            f"A server, or another restore, is running on {database}. Stop it first."
        ) from None
    with held:
        _hand_over(lock_file(database), database)
        yield


def _swap_in(copy: Path, database: Path) -> list[Path]:
    """No server starts while the `replacing` folder is there. A restore that finds one goes on
    filling it, so that the old file and its -wal stay together."""
    replacing, replaced = beside.replacing_folder(database), []
    _hand_over(copy, database)
    if database.exists() and replacing.exists():
        replaced += _put_away(replacing, database)
    replacing.mkdir(FOLDER_MODE, exist_ok=True)
    _hand_over(replacing, database)
    for part in (Path(f"{database}{suffix}") for suffix in _PARTS):
        if part.exists():
            part.rename(replacing / part.name)
    snapshots.sync_folder(replacing)
    snapshots.sync_folder(database.parent)
    copy.rename(database)
    if beside.backup_folder(database).is_dir():
        create_private(beside.restore_note(database))
        _hand_over(beside.restore_note(database), database)
        beside.damage_note(database).unlink(missing_ok=True)
    replaced += _put_away(replacing, database, *beside.rescues_of(database))
    snapshots.sync_folder(database.parent)
    return replaced


def _put_away(replacing: Path, database: Path, *rescues: Path) -> list[Path]:
    """Gives the folder's lasting name, unless there is nothing to keep. Rescues go last, so that a
    restore that is cut off takes the same one again."""
    if not rescues and not any(replacing.iterdir()):
        replacing.rmdir()
        return []
    folder = beside.next_replaced_folder(database)
    replacing.rename(folder)
    for rescue in rescues:
        rescue.rename(folder / rescue.name)
    return [folder]


def _hand_over(path: Path, database: Path) -> None:
    """What root makes must belong to the server's user, who owns the database or its folders."""
    if os.name != "posix" or os.geteuid() != 0:
        return
    for known in (database, beside.backup_folder(database), lock_file(database), database.parent):
        if known.exists() and (owner := known.stat()).st_uid != 0:
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
            return
