"""SQLite files to back up, and ways to harm them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from sheepshead.server.store.beside import backups_of

FIXTURES = Path(__file__).parents[1] / "fixtures"


def played_on(file, version="v3"):
    file.parent.mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(FIXTURES / f"{version}.db", file)


def run_sql(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement).fetchall()


def dump_of(file):
    """All that it holds, with no migration."""
    with closing(sqlite3.connect(file)) as connection:
        return sorted(connection.iterdump())


def numbers_of_backups(file):
    return [backup.number for backup in backups_of(file)]


def scribble_on(file, name="entries"):
    """Overwrites the first page of that table or index."""
    ((page,),) = run_sql(file, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
    ((size,),) = run_sql(file, "PRAGMA page_size")
    with file.open("r+b") as pages:
        pages.seek((page - 1) * size)
        pages.write(b"\xff" * size)


def cut_a_row(file):
    run_sql(file, "UPDATE entries SET payload = '{\"record' WHERE version = 1")
