import time

import pytest

from sheepshead.features.history.past_hands import PastHands
from sheepshead.features.history.results import Results
from sheepshead.game.model.entries import Acted
from sheepshead.rules.game import Length
from sheepshead.server.guests.directory import Directory
from sheepshead.server.guests.profile import ProfileChanges
from sheepshead.server.store import schema
from sheepshead.server.store.upkeep import DAY, clear_some
from sheepshead.server.tables.service import Tables
from sheepshead.server.workers.slices import all_at_once
from tests.support.guest import wait_until
from tests.support.in_process import InProcessServer
from tests.support.stores import guest_data_in, stores_on
from tests.support.tables import friends_table, solo_table


@pytest.fixture
def remaining(database):
    """Stores one guest of each kind, and gives a function that names those who are left."""
    guests, tables = Directory(database), Tables(database)
    ids = {kind: guests.create().id for kind in ("visitor", "learner", "host", "player", "winner")}
    guests.update(ids["visitor"], ProfileChanges(name="Vi", lessons_done=[]))
    guests.update(ids["learner"], ProfileChanges(lessons_done=["first-hand"]))
    friends_table(tables, ids["host"])
    solo_table(tables, ids["player"])
    table = solo_table(tables, ids["winner"], Length("hands", 1))
    while not table.winners:
        table = tables.change(
            table.id,
            lambda now: Acted(seat=now.hand.turn, action=now.hand.legal[0]),
        )
    all_at_once(
        PastHands(tables.log, Results(database), Directory(database)).catch_up(ids["winner"])
    )

    def names():
        left = guests.names(ids.values())
        return {kind: len(tables.seats.tables_of(ids[kind])) for kind in ids if ids[kind] in left}

    return names


@pytest.mark.parametrize(
    ("days", "keep_days", "expected"),
    [
        (29, None, {"visitor": 0, "learner": 0, "host": 1, "player": 1, "winner": 1}),
        (31, None, {"learner": 0, "player": 1, "winner": 1}),
        (9000, None, {"learner": 0, "player": 1, "winner": 1}),
        (364, 365, {"learner": 0, "player": 1, "winner": 1}),
        (366, 365, {"learner": 0}),
    ],
)
def test_only_the_unused_go_unless_there_is_a_retention_period(
    database, remaining, days, keep_days, expected
):
    kept = guest_data_in(stores_on(database)).worth_keeping
    while clear_some(database, kept, time.time() + days * DAY, keep_days):
        pass
    assert remaining() == expected


def test_a_server_clears_out_by_itself(database, location, remaining):
    over = schema.tables.update().where(schema.tables.c.stage == "over")
    with database.writing() as connection:
        connection.execute(over, {"active_at": time.time() - 8 * DAY})
    with InProcessServer(location, keep_days=7):
        wait_until(lambda: remaining()["winner"] == 0)
    assert remaining()["player"] == 1
