"""No table names a guest unless some feature's `keeps` covers it."""

import json
import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import Column, ForeignKey, MetaData, String, Table, select

from sheepshead.features.installed import FEATURES
from sheepshead.server.feature import kept_by
from sheepshead.server.guests.own_tables import OWN_TABLES
from sheepshead.server.store import schema
from sheepshead.server.store.database import Database

KEPT = [table for kept in (OWN_TABLES, *kept_by(FEATURES)) for table in kept.tables]
GO_WITH_THE_GUEST = {"guests.id", "tokens.guest_id", "replies.guest_id"}
THE_LOG = {"entries.actor", "entries.payload"}
"""Merging and erasing append to a table's log. The ids that stay in it then lead to nobody."""
MERGED_BY_ITS_FEATURE = {"blocks.blocked_id"}
"""It goes with the guest that it names, and the feature's own tests hold it through a merge."""
SOUNDS_LIKE_A_PERSON = re.compile(r"guest|actor|author|owner|user|sender|_by$")
FIXTURES = (Path(__file__).parents[1] / "fixtures").glob("v*.db")
LATEST_FIXTURE = max(FIXTURES, key=lambda file: int(file.stem[1:]))


def uncovered(columns, kept):
    """A `Kept` covers only the column called `guest_id`, so any other must be renamed."""
    covered = {f"{table.name}.guest_id" for table in kept} | GO_WITH_THE_GUEST | THE_LOG
    return {str(column) for column in columns} - covered - MERGED_BY_ITS_FEATURE


def declared_to_name_a_guest(metadata):
    return [
        column
        for table in metadata.tables.values()
        for column in table.c
        if SOUNDS_LIKE_A_PERSON.search(column.name)
        or any(key.target_fullname == "guests.id" for key in column.foreign_keys)
    ]


def found_to_name_a_guest(connection, tables):
    """The columns that hold a guest's id anywhere, even inside JSON."""
    any_guest = re.compile("|".join(connection.scalars(select(schema.guests.c.id))))
    return [
        column
        for table in tables
        for column in table.c
        if any_guest.search(json.dumps(connection.scalars(select(column)).all(), default=str))
    ]


def test_every_column_that_is_declared_to_name_a_guest_is_kept():
    assert uncovered(declared_to_name_a_guest(schema.metadata), KEPT) == set()


@pytest.mark.parametrize(
    ("name", "key", "is_listed", "is_covered"),
    [
        ("guest_id", "guests.id", True, True),
        ("guest_id", "guests.id", False, False),
        ("guest_id", None, False, False),
        ("scribe", "guests.id", True, False),
        ("written_by", None, True, False),
    ],
)
def test_a_forgotten_column_is_noticed(name, key, is_listed, is_covered):
    notes = Table("trial", MetaData(), Column(name, String, *([ForeignKey(key)] if key else [])))
    found = uncovered(declared_to_name_a_guest(notes.metadata), [notes] if is_listed else [])
    assert found == (set() if is_covered else {f"trial.{name}"})


def test_every_column_that_holds_a_guest_in_a_used_database_is_kept(tmp_path):
    notes = Table("trial", MetaData(), Column("text", String))
    file = Path(shutil.copy(LATEST_FIXTURE, tmp_path))
    with closing(Database(file)) as database, database.writing() as connection:
        notes.create(connection)
        someone = connection.scalar(select(schema.guests.c.id))
        connection.execute(notes.insert(), {"text": f"Planted, about {someone}"})
        found = found_to_name_a_guest(connection, [*schema.metadata.tables.values(), notes])
    assert uncovered(found, KEPT) == {"trial.text"}
