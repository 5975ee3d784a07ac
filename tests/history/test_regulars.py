"""The record with and against each regular counts the hands in which that regular took a side."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sheepshead.bots.regulars import REGULARS
from sheepshead.features.history import past_hands
from sheepshead.features.history.schema import results
from sheepshead.game.commands import dealing
from sheepshead.game.model.kinds import DAILY, PRACTICE
from sheepshead.rules.game import Length
from sheepshead.server.store.database import Database
from sheepshead.server.store.schema import entries
from sheepshead.server.tables.service import Tables
from tests.support.device_hands import Sender, device_game
from tests.support.guest import Guest
from tests.support.in_process import InProcessServer
from tests.support.many_hands import play_hands
from tests.support.set_deals import set_deal
from tests.support.stand_ins import with_a_stand_in
from tests.support.tables import solo_table, table_at
from tests.web.test_own_choices import having_played, seat

ONE = Length("hands", 1)


def played_out(hand):
    while not hand.over:
        hand = hand.apply(hand.legal[0])
    return hand


def picked_with_seat_1(**house):
    """Seat 0 has the top trump, and cannot lose."""
    begun = set_deal("QC QS QH QD JC 7H", "AH", blind="AS AC", then="pick, bury AS AC", **house)
    return played_out(begun.apply("call AH"))


WON = picked_with_seat_1()
LEASTER = played_out(set_deal(then="pass, pass, pass, pass, pass"))


@pytest.fixture
def guest(sqlite_server):
    return Guest(sqlite_server)


def records_of(guest, players=5):
    """By name and side, the hands won, the hands lost and the points."""
    figures = guest.http.get("/api/me/statistics").raise_for_status().json()["by_players"]
    return {
        (each["name"], side): tuple(record.values())
        for each in figures.get(str(players), {"regulars": []})["regulars"]
        for side in ("with", "against")
        if any((record := each["as_teammates" if side == "with" else "as_opponents"]).values())
    }


def having_won(teammate, *opponents):
    sides = [(teammate, "with"), *((name, "against") for name in opponents)]
    return {side: (1, 0, WON.scores[0]) for side in sides if side[0]}


def as_an_earlier_release_left_them(guest):
    guest.http.get("/api/me/hands").raise_for_status()
    with closing(Database(guest.server.database)) as database, database.writing() as connection:
        for row in connection.execute(results.select()).all():
            row.summary.pop("company", None)
            same = (
                results.c[name] == getattr(row, name) for name in ("guest_id", "table_id", "number")
            )
            connection.execute(results.update().where(*same), {"summary": row.summary})


def test_a_picker_and_a_defender_each_have_their_own_side(guest):
    having_played(guest, WON)
    assert records_of(guest) == having_won("Hilda", "Otto", "Marge", "Walt")
    seat(guest, lambda database, own: table_at(Tables(database), own, WON, length=ONE, seat=2))
    gain, loss = WON.scores[0], WON.scores[2]
    assert gain > 0 > loss
    assert records_of(guest) == {
        ("Elmer", "against"): (0, 1, loss),
        ("Hilda", "with"): (1, 0, gain),
        ("Hilda", "against"): (0, 1, loss),
        ("Otto", "against"): (1, 0, gain),
        **{(name, "with"): (0, 1, loss) for name in ("Marge", "Walt")},
        **{(name, "against"): (1, 0, gain) for name in ("Marge", "Walt")},
    }
    page = guest.http.get("/statistics").text
    assert REGULARS["Otto"].line in page
    assert "<h3>Gus" not in page


def test_leasters_practice_and_the_daily_deals_are_left_out(guest):
    having_played(guest, LEASTER)
    for kind in (PRACTICE, DAILY):
        seat(
            guest,
            lambda database, own, kind=kind: Tables(database).open(
                own, *dealing.set_hand(kind, WON, ONE, dealing.seated_alone(own, 5), "club")
            ),
        )
    assert len(guest.http.get("/api/me/hands").json()) == 2
    assert records_of(guest) == {}
    assert "With the regulars" not in guest.http.get("/statistics").text


def test_whoever_sits_out_is_on_neither_side(guest):
    for dealer in (6, 0):
        seat(
            guest,
            lambda database, own, dealer=dealer: table_at(
                Tables(database), own, WON, length=ONE, players=7, dealer=dealer
            ),
        )
    assert records_of(guest, 7) == having_won("Hilda", "Otto", "Marge", "Walt")
    assert records_of(guest, 5) == {}


def test_a_friend_is_no_regular_and_a_stand_in_leaves_the_hand_the_players(guest):
    seat(guest, lambda database, own: with_a_stand_in(database, own, WON, bot_makes={1}))
    assert records_of(guest) == having_won(None, "Otto", "Marge", "Walt")


@pytest.mark.parametrize("is_old", [False, True])
def test_someone_called_hilda_has_a_record_with_gus_that_outlasts_a_merge(sqlite_server, is_old):
    hilda, phone = Guest(sqlite_server), Sender(sqlite_server)
    for each in (hilda, phone):
        each.http.post("/api/me", json={"name": "Hilda"})
    having_played(phone, WON)
    phone.open_games_of(hilda)
    if is_old:
        as_an_earlier_release_left_them(hilda)
    expected = having_won("Gus", "Otto", "Marge", "Walt")
    assert records_of(hilda) == expected
    hilda.http.post("/api/me", json={"name": "Ann"})
    assert records_of(hilda) == expected


def test_hands_from_a_device_count(sqlite_server):
    phone, (hands, _) = Sender(sqlite_server), device_game(1, helped=[1])
    phone.upload(hands)
    sided = [hand for hand in phone.past() if hand["role"] in ("picker", "partner", "defender")]
    walt = [record for (name, _), record in records_of(phone).items() if name == "Walt"]
    assert sum(won + lost for won, lost, _ in walt) == len(sided) > 0
    assert sum(points for *_, points in walt) == sum(hand["score"] for hand in sided)


def test_old_summaries_get_the_same_company_as_new_ones(server_of_its_own, monkeypatch):
    monkeypatch.setattr(past_hands, "HANDS_AT_ONCE", 2)
    guest = Guest(server_of_its_own)
    seat(guest, five_hands)
    fresh = records_of(guest)
    as_an_earlier_release_left_them(guest)
    assert records_of(guest) == fresh != {}


def test_statistics_still_open_if_an_old_log_cannot_be_read(server_of_its_own):
    guest = Guest(server_of_its_own)
    having_played(guest, WON)
    as_an_earlier_release_left_them(guest)
    with closing(Database(guest.server.database)) as database, database.writing() as connection:
        connection.execute(entries.delete().where(entries.c.version == 5))
    assert records_of(guest) == {}
    assert guest.http.get("/api/me/statistics").json()["all"]["hands"] == 1


def test_the_hands_of_an_earlier_release_count(tmp_path):
    fixture = Path(__file__).parents[1] / "fixtures/v20.db"
    file = Path(shutil.copy(fixture, tmp_path / "games.db"))
    with closing(sqlite3.connect(file)) as connection:
        assert connection.execute("SELECT count(*) FROM results").fetchone()[0]
    with InProcessServer(file) as server:
        guest, saved = Guest(server), json.loads(fixture.with_suffix(".json").read_text())
        guest.http.cookies.set("sheepshead", saved["cookie"], domain="127.0.0.1")
        hands = guest.http.get("/api/me/hands").json()
        sided = [hand for hand in hands if hand["role"] != "leaster"]
        counted = sum(won + lost for won, lost, _ in records_of(guest).values())
        assert counted == 4 * len(sided) > 0


@pytest.fixture
def server_of_its_own(location):
    with InProcessServer(location) as server:
        yield server


def five_hands(database, guest_id):
    tables = Tables(database)
    return play_hands(tables, solo_table(tables, guest_id, Length("hands", 5)), guest_id, 5)
