"""The backups that a server makes of its SQLite file."""

import errno
import logging
import shutil
import sqlite3
import threading
from contextlib import suppress
from datetime import date
from pathlib import Path

from sheepshead.game.clock import Clock
from sheepshead.server.store import beside, snapshots
from sheepshead.server.store.failures import BadDatabase, DamageFound, cause_of
from sheepshead.server.store.privacy import FOLDER_MODE, create_private
from sheepshead.server.store.sqlite import GUESTS_REMOVED

DAY = 24 * 60 * 60
OVERDUE_DAYS = 3
SPARE_BYTES = 100_000_000
"""A backup leaves this much of the disk for the games."""
_AFTER_RESTORE = "after-restore"
_MEND = "Stop the server, and run `sheepshead restore`."
_BYTES_IN_USE = """
    SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""

logger = logging.getLogger(__name__)


class Backups:
    def __init__(self, database: Path, keep: int, clock: Clock) -> None:
        self._database, self._keep, self._now = database, keep, clock
        self._folder = beside.backup_folder(database)
        self._stopping = threading.Event()
        self._newest: float | None = None
        self._failure: str | None = None
        self._damage: str | None = None
        # Anything may have happened to the file while no server had it.
        self._in_doubt = True
        with suppress(OSError):
            self._damage = beside.damage_note(database).read_text("utf-8", "replace")

    @property
    def trouble(self) -> str | None:
        """What the host must act on. Anyone may read it, so it names no file."""
        if self._damage is not None:
            return f"A backup found the database damaged: {self._damage}. Restore a backup."
        if self._failure and self._newest is None:
            return f"No backup has been made: {self._failure}."
        if self._failure and abs(self._now() - (self._newest or 0)) >= OVERDUE_DAYS * DAY:
            return f"No backup has been made for {OVERDUE_DAYS} days or more: {self._failure}."
        return None

    @property
    def wants_a_check(self) -> bool:
        return self._in_doubt and self._damage is None

    def doubt(self) -> None:
        """From any thread. The next `make_if_due` checks the database, even with no backup due."""
        self._in_doubt = True

    def make_if_due(self) -> None:
        """A failure is logged, and shows in `trouble`."""
        in_doubt, self._in_doubt = self._in_doubt, False
        try:
            earlier = beside.backups_of(self._database)
            self._newest = earlier[-1].made.timestamp() if earlier else None
            is_fresh = self._newest is not None and 0 <= self._now() - self._newest < DAY
            if beside.restore_note(self._database).exists():
                self._make(None, may_make_room=not is_fresh)
            elif self._damage is not None or not is_fresh:
                self._make(None)
            elif in_doubt:
                snapshots.check(self._database, self._stopping.is_set)
            self._failure = None
        except DamageFound as damage:
            logger.error("%s No backup is made or deleted until it is mended. %s", damage, _MEND)
            self._note_damage(damage.cause)
        except (BadDatabase, OSError) as error:
            if not self._stopping.is_set():
                logger.warning("No backup could be made. %s", error)
                self._failure = _with_no_path(error)

    def make_before_upgrading(self, version: str) -> None:
        """Raises `BadDatabase` if it cannot, since there would be no way back."""
        try:
            self._make(f"before-upgrade-from-{version}")
        except (BadDatabase, OSError) as error:
            raise BadDatabase(
                f"{self._database} was not upgraded, as it could not be backed up first. "
                f"{str(error).rstrip('.')}. Put that right, or upgrade with no backup by "
                "running `sheepshead serve --keep-backups 0` once."
            ) from None

    def stop(self) -> None:
        """From any thread. A backup that is under way is given up."""
        self._stopping.set()

    def _make(self, occasion: str | None, *, may_make_room: bool = True) -> None:
        now, give_up = self._now(), self._stopping.is_set
        earlier = beside.backups_of(self._database)
        snapshots.check(self._database, give_up)
        if beside.restore_note(self._database).exists():
            occasion = f"{_AFTER_RESTORE}-{occasion}" if occasion else _AFTER_RESTORE
        else:
            self._require_the_guests_of(earlier)
        self._damage = None
        with suppress(FileNotFoundError, NotADirectoryError):
            beside.damage_note(self._database).unlink()
        if not earlier and not _guests_in(self._database)[0]:
            return
        self._folder.mkdir(FOLDER_MODE, exist_ok=True)
        backup = beside.next_backup(self._database, now, occasion)
        with snapshots.scratch_folder(self._folder / ".unfinished") as scratch:
            self._make_room(earlier[:-1] if may_make_room else [])
            snapshots.checked_snapshot(self._database, scratch, give_up).rename(backup)
        snapshots.sync_folder(self._folder)
        self._newest = now
        beside.restore_note(self._database).unlink(missing_ok=True)
        self._delete_the_oldest()
        logger.info("Backed up", extra={"fields": {"file": str(backup)}})

    def _require_the_guests_of(self, earlier: list[beside.Backup]) -> None:
        """A database that has been emptied, or swapped for a new one, passes every other check."""
        for backup in reversed(earlier):
            try:
                before, removed_before = _guests_in(backup.file)
            except BadDatabase:
                continue
            present, removed = _guests_in(self._database)
            lost = len(before - present) - max(0, removed - removed_before)
            if lost > len(before) / 2:
                raise DamageFound(self._database, "most of the newest backup's guests are missing")
            return

    def _make_room(self, spare: list[beside.Backup]) -> None:
        """Gives up the oldest of those backups, but only if that is enough."""
        with snapshots.opened(self._database) as connection:
            (size,) = connection.execute(_BYTES_IN_USE).fetchone()
        short = size + SPARE_BYTES - shutil.disk_usage(self._folder).free
        if short > sum(each.file.stat().st_size for each in spare):
            raise OSError(errno.ENOSPC, "The disk is nearly full")
        for backup in spare:
            if short > 0:
                short -= backup.file.stat().st_size
                backup.file.unlink()
                logger.warning("The disk is nearly full, so fewer backups are kept.")

    def _delete_the_oldest(self) -> None:
        """Only one counts for a date or an occasion, so that a clock that jumps to and fro, or an
        upgrade that fails again and again, does not push the others out. One made after a restore
        does not count, and no backup stands in for one from before it, which may have later games.
        """
        kept: set[tuple[int, str | date]] = set()
        restores = 0
        for backup in reversed(beside.backups_of(self._database)):
            place = (restores, backup.occasion or backup.made.date())
            if place in kept or len(kept) == self._keep:
                backup.file.unlink()
            elif (backup.occasion or "").startswith(_AFTER_RESTORE):
                restores += 1
            else:
                kept.add(place)

    def _note_damage(self, cause: str) -> None:
        self._damage, note = cause, beside.damage_note(self._database)
        try:
            self._folder.mkdir(FOLDER_MODE, exist_ok=True)
            create_private(note)
            note.write_text(cause, "utf-8")
        except OSError as error:
            logger.warning("Cannot write %s: %s.", note, error.strerror)


def _guests_in(file: Path) -> tuple[set[str], int]:
    """Their ids, and how many others the server has ever removed."""
    with snapshots.opened(file) as connection:
        connection.execute("BEGIN")
        (removed,) = connection.execute(GUESTS_REMOVED).fetchone()
        return {guest for (guest,) in connection.execute("SELECT id FROM guests")}, removed


def _with_no_path(error: BadDatabase | OSError) -> str:
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    if isinstance(error.__cause__, sqlite3.Error):
        return cause_of(error.__cause__)
    return "the log says why"
