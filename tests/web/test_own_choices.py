"""Reviews, grades and past hands speak of what the player did, and of nobody else."""

import html
import json
import random
import re
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import pytest

from sheepshead import Hand, Rules, to_record
from sheepshead.coach.grading import Decision
from sheepshead.coach.lessons import lessons
from sheepshead.features.history import schema as history_schema
from sheepshead.formats.review_links import code_for
from sheepshead.rules.game import Length
from sheepshead.server.guests.directory import Directory
from sheepshead.server.store.database import Database
from sheepshead.server.tables.service import Tables
from tests.browser import scenes
from tests.coach.test_settled import played
from tests.support.guest import wait_until
from tests.support.set_deals import set_deal
from tests.support.stand_ins import with_a_stand_in
from tests.support.tables import table_at

BADLY_BURIED = scenes.played(scenes.to_pick(then="pick, bury QC QH, call AH"))


def seat(guest, make):
    """At the table that `make` opens in the guest's database."""
    guest.http.post("/api/me", json={})
    with closing(Database(guest.server.database)) as database:
        guest_id = Directory(database).find(guest.token)
        guest.path = f"/api/tables/{make(database, guest_id).id}"


def having_played(guest, hand):
    one = Length("hands", 1)
    seat(guest, lambda database, guest_id: table_at(Tables(database), guest_id, hand, length=one))


def store_as_slips(guest, indexes, settled_from):
    (hand,) = guest.http.get("/api/me/hands").json()
    slip = {"played": "", "best": "", "loss": 0, "why": "", "expected": 0, "slip": True}
    grades = [
        Decision(index=index, grade="inaccuracy", settled=index >= settled_from, **slip)
        for index in indexes
    ]
    own = history_schema.results.update().where(history_schema.results.c.table_id == hand["table"])
    with closing(Database(guest.server.database)) as database, database.writing() as connection:
        connection.execute(own, {"grades": [each.model_dump() for each in grades]})


def graded_actions(guest):
    hands = guest.http.get("/api/me/data").json()["grades"]
    return [each["index"] for hand in hands for each in hand["decisions"]]


def game_overview(guest):
    path = f"{guest.path}/overview"
    return wait_until(lambda: (found := guest.http.get(path).json())["graded"] and found)


def test_grades_leave_out_what_finishing_the_hand_played(guest):
    hand, offered = next(
        (hand, offered)
        for hand, offered in (played(seed, finishing=True) for seed in range(60))
        if offered and hand.view(0).decisions()[-1] >= offered
    )
    choices = hand.view(0).decisions()
    own = [index for index in choices if index < offered]
    having_played(guest, hand)
    game_overview(guest)
    assert graded_actions(guest) == own
    assert guest.http.get(f"/api/reviews/{code_for(hand, 0)}").json()["settled_from"] == offered

    store_as_slips(guest, choices, offered)
    assert graded_actions(guest) == own
    store_as_slips(guest, [index for index in choices if index >= offered], offered)
    assert game_overview(guest)["to_learn"] is None
    assert guest.http.get("/api/me/progress").json()["graded"] == 0


def test_the_sheet_names_a_stand_in_as_its_release_did_and_has_the_pages_words_too(guest):
    guest.http.post("/api/me", json={"name": "Ann"}).raise_for_status()
    seat(guest, lambda *where: with_a_stand_in(*where, BADLY_BURIED, bot_makes=range(99)))
    (lineup,) = guest.http.get(f"{guest.path}/sheet").json()["hands"]
    assert lineup["names"][:2] == ["Bot for Ann", "Bea"]
    assert lineup["captions"][:2] == ["Computer for Ann", "Bea"]


def test_a_stand_ins_moves_are_nowhere_graded_as_the_players(guest):
    seat(guest, lambda *where: with_a_stand_in(*where, BADLY_BURIED, bot_makes={1, 2}))
    (lineup,) = guest.http.get(f"{guest.path}/sheet").json()["hands"]
    assert lineup["others"] == [1, 2]
    (past,) = guest.http.get("/api/me/hands").json()
    assert parse_qs(urlsplit(past["review"]).query) == {"seat": ["shared"], "others": ["1.2"]}
    assert html.escape(past["review"]) in guest.http.get("/statistics").text

    path = f"/api/reviews/{past['code']}/overview"
    assert guest.http.get(path).json()["to_learn"]["text"].startswith("Burying")
    assert "Burying" not in guest.http.get(path, params={"others": "1.2"}).text
    overview = game_overview(guest)
    assert "Burying" not in json.dumps(overview)
    assert overview["best"]
    assert 0 in graded_actions(guest)
    assert not {1, 2} & set(graded_actions(guest))
    store_as_slips(guest, [0, 1, 2], settled_from=3)
    assert graded_actions(guest) == [0]


def test_the_players_own_blunder_is_still_told_when_a_bot_made_other_moves(guest):
    seat(guest, lambda *where: with_a_stand_in(*where, BADLY_BURIED, bot_makes={0}))
    assert game_overview(guest)["to_learn"]["text"].startswith("Burying")


def test_a_game_that_a_bot_played_out_links_to_a_review_that_opens(guest):
    seat(guest, lambda *where: with_a_stand_in(*where, BADLY_BURIED, bot_makes=range(40)))
    (link,) = re.findall(r'href="(/review/[^"]*)"', guest.http.get("/statistics").text)
    assert link.endswith("?seat=borrowed")
    assert guest.http.get(link).status_code == 200


def test_the_moves_that_a_practice_table_began_with_are_not_the_players(guest):
    record = to_record(lessons()["first-hand"].states()[-1])
    (found,) = guest.http.post("/api/imports", json=record).json()
    view = guest.http.post(f"/api/reviews/{found['code']}/decisions/7/retry").json()
    guest.path = f"/api/tables/{view['id']}"
    guest.finish_hand()
    assert guest.http.get(f"{guest.path}/sheet").json()["hands"][0]["others"] == [0, 1, 2]


def ended(all_pass, won):
    rng = random.Random(0)
    while True:
        hand = Hand.deal(Rules(partner="called-ace", all_pass=all_pass), rng)
        for _ in range(5):
            hand = hand.apply("pass")
        score = (hand := scenes.played(hand)).scores[0]
        if score and (score > 0) == won:
            return hand


@pytest.mark.parametrize(
    ("all_pass", "won", "words"),
    [
        ("leaster", False, "Another player won the leaster with"),
        ("leaster", True, "You won the leaster with"),
        ("schwanzer", False, "You lost the schwanzer with"),
        ("schwanzer", True, "Another player lost the schwanzer with"),
    ],
)
def test_a_past_hand_says_who_won_it(guest, all_pass, won, words):
    having_played(guest, ended(all_pass, won))
    assert words in guest.http.get("/statistics").text


def test_a_defenders_past_hand_says_whose_points_they_were(guest):
    hand = scenes.played(set_deal("7C 8C 9C 7S 8S 9S", "QC QS QH", then="pass, pick"))
    having_played(guest, hand)
    (past,) = guest.http.get("/api/me/hands").json()
    assert (past["role"], past["working"]) == ("defender", f"Picking side: {hand.result.working}")
