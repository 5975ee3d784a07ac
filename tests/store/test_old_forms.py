"""What the migration to version 8 makes of each form that earlier versions stored."""

import random
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, select

from sheepshead import Hand, Rules
from sheepshead.coach.settled import settled_from
from sheepshead.formats.records import to_record
from sheepshead.game.failures import Conflict
from sheepshead.server.store import schema
from sheepshead.server.store.database import Database
from sheepshead.server.store.migrations.versions.v8_one_form import ROWS_AT_ONCE

FIXTURES = Path(__file__).parents[1] / "fixtures"
SETTLED_EARLY = 0
GUEST = {"guest_id": "ann"}
GROUP = {"host": "bea", "coming": {"cy": 2}, "watchers": ["dot"]}
DEALT = {"players": ["ann", "bea", None], "totals": [4, -1, -3]}


@pytest.fixture
def upgraded(location):
    """Stores these rows in a database of version 7, and gives them back once it is upgraded."""
    is_file = isinstance(location, Path)
    url = f"sqlite:///{location}" if is_file else f"postgresql+psycopg:{location.split(':', 1)[1]}"
    engine = create_engine(url)

    def upgrade(**rows):
        guest = {"id": "ann", "token_hash": "", "name": "", "settings": {}, "created_at": 0}
        with engine.begin() as connection:
            config, stored = Config(attributes={"connection": connection}), MetaData()
            config.set_main_option("script_location", "sheepshead.server.store:migrations")
            command.upgrade(config, "7")
            stored.reflect(connection)
            owners = {"guests": [guest], "tables": [{"id": "t", "created_at": 0}]}
            for name, values in (owners | rows).items():
                connection.execute(stored.tables[name].insert(), values)
            command.upgrade(config, "8")
            tables = (stored.tables[name] for name in rows)
            return [
                connection.execute(select(table).order_by(*table.primary_key)).all()
                for table in tables
            ]

    yield upgrade
    engine.dispose()


def log_of(*entries):
    return [
        {"table_id": "t", "version": version, "kind": kind, "payload": payload, "at": 0}
        for version, (kind, payload) in enumerate(entries, 1)
    ]


def test_entries_of_every_age_get_one_form(upgraded):
    group = {**GROUP, "arrivals": ["bea", "ann"], "club": "elks"}
    renamed = {**GROUP, "arrivals": ["bea", "ann"], "counts_for": "elks"}
    (entries,) = upgraded(
        entries=log_of(
            ("dealt", DEALT),
            ("dealt", {**DEALT, "company": None, "practice": True}),
            ("dealt", {**DEALT, "company": None, "kind": "daily", "earned": None, "day": "today"}),
            ("dealt", {**DEALT, "company": GROUP, "practice": False}),
            ("dealt", {**DEALT, "company": group, "kind": "friends", "earned": {"bea": 3}}),
            ("company", {"players": [], "company": group}),
            ("acted", {"seat": 0, "action": "pick"}),
        )
    )
    alone, friends = {**DEALT, "group": None, "earned": {}}, {**DEALT, "kind": "friends"}
    in_order = {**GROUP, "arrivals": ["ann", "bea", "cy", "dot"], "counts_for": None}
    assert [(row.kind, row.payload) for row in entries] == [
        ("dealt", {**alone, "kind": "solo"}),
        ("dealt", {**alone, "kind": "practice"}),
        ("dealt", {**alone, "kind": "daily", "deal_set": "today"}),
        ("dealt", {**friends, "group": in_order, "earned": {"ann": 4, "bea": -1}}),
        ("dealt", {**friends, "group": renamed, "earned": {"bea": 3}}),
        ("group", {"players": [], "group": renamed}),
        ("acted", {"seat": 0, "action": "pick"}),
    ]


def test_no_row_is_missed_between_batches(upgraded):
    count = 2 * ROWS_AT_ONCE + 1
    (entries,) = upgraded(entries=log_of(*[("dealt", DEALT)] * count))
    assert [row.payload["kind"] for row in entries] == ["solo"] * count


def test_hands_and_summaries_are_filled_in(upgraded):
    sure, daily = [{"index": 3, "settled": True}], {"players": 3, "day": "2026-12-28"}
    hands, results = upgraded(
        hands=[
            {"table_id": "t", "number": number, "record": record, "finished_at": 0}
            for number, record in enumerate([{"dealer": 1}, {"assisted": True}])
        ],
        results=[
            {**GUEST, "table_id": "t", "number": number, "summary": summary, "grades": grades}
            for number, (summary, grades) in enumerate([({"score": 2}, sure), (daily, None)])
        ],
    )
    assert [row.record for row in hands] == [{"dealer": 1, "assisted": False}, {"assisted": True}]
    assert [(row.summary, row.grades) for row in results] == [
        ({"score": 2, "players": 5, "day": None}, sure),
        (daily, None),
    ]


def test_grades_are_kept_and_learn_which_choices_came_after_the_score_was_settled(upgraded):
    hand = Hand.deal(Rules(partner="called-ace"), random.Random(SETTLED_EARLY))
    while not hand.over:
        hand = hand.apply(hand.view(hand.turn).legal[0])
    first = settled_from(hand.view(0))
    grades = [{"index": index, "grade": "slip"} for index in (first - 1, first)]
    which = {"table_id": "t", "number": 1}
    _, (result,) = upgraded(
        hands=[{**which, "record": to_record(hand), "finished_at": 0}],
        results=[{**GUEST, **which, "summary": {"seat": 0}, "grades": grades}],
    )
    assert result.grades == [grades[0] | {"settled": False}, grades[1] | {"settled": True}]


def test_the_puzzle_chart_of_merged_guests_ends_at_their_rating(upgraded):
    solver = {"rating": 1600.2, "deviation": 1, "volatility": 1, "answers": 2, "offered": {}}
    tried = {**GUEST, "solved": True, "last_answer": 0}
    _, tries = upgraded(
        solvers=[GUEST | solver],
        puzzle_tries=[
            {**tried, "puzzle_id": puzzle, "rating": rating, "tried_at": at}
            for puzzle, rating, at in (("a", 1400, 2), ("b", 1550, 1))
        ],
    )
    assert [row.rating for row in tries] == [1600, 1550]


@pytest.mark.parametrize("location", ["postgres"], indirect=True)
def test_an_older_server_that_is_still_running_cannot_write_the_old_form(location):
    (entry,) = log_of(("dealt", {**DEALT, "company": None}))
    with closing(Database(location)) as database:
        with database.writing() as connection:
            connection.execute(schema.tables.insert(), {"id": "t", "created_at": 0})
        with pytest.raises(Conflict), database.writing() as connection:
            connection.execute(schema.entries.insert(), entry)
        with database.writing() as connection:
            connection.execute(schema.entries.insert(), {**entry, "payload": DEALT})
