import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from functools import cache

import pytest

from sheepshead.features.daily import schema as daily_schema
from sheepshead.features.daily.calendar import day_at
from sheepshead.features.daily.days import DayKey, Days, StoredDay
from sheepshead.features.daily.making import make_day
from sheepshead.server.store.database import Database
from tests.support.databases import ready_made
from tests.support.guest import Guest, problem
from tests.support.serving import Server
from tests.support.sites import new_site

HIDDEN_UNTIL_FINISHED = ("score", "par", "beaten", "hands", "players_by_score")


@cache
def a_day():
    return make_day("called-ace", random.Random(0), par_effort=0)


def records(guest):
    return guest.http.get(f"{guest.path}/hands").json()


def stored_day(server, day, partner="called-ace"):
    with closing(Database(server.database)) as database:
        return Days(database).day(DayKey(day, partner))


def play_as_par(guest):
    day = stored_day(guest.server, guest.view()["day"])
    while not (view := guest.turn())["winners"]:
        actions = [*day.hands[view["number"] - 1]["actions"], "next"]
        guest.send(view["version"], actions[len(view["history"])]).raise_for_status()


def carry(guest, to):
    key = to.http.post("/api/me/link").json()["key"]
    guest.http.post("/api/me/carry", json={"key": key}).raise_for_status()


def test_a_day_is_one_try_with_no_help_and_tells_nothing_until_it_is_finished(guest, server):
    path = guest.daily().path
    view = guest.turn()
    assert problem(guest.tell("hint")) == (422, "illegal")
    assert problem(guest.tell("settings", bots="novice")) == (422, "illegal")
    practice = guest.http.post("/api/daily", json={"partner": "called-ace", "practice": True})
    assert problem(practice) == (422, "illegal")
    guest.move()
    assert problem(guest.tell("undo", version=guest.turn()["version"])) == (422, "illegal")
    guest.tell("leave")
    assert guest.daily().path == path
    assert [table["id"] for table in guest.http.get("/api/tables").json()] == [view["id"]]

    guest.finish_hand()
    assert [guest.day_result()[name] for name in HIDDEN_UNTIL_FINISHED] == [None] * 5
    assert guest.http.get("/api/me/data").json()["daily"][0]["par"] is None
    routes = (f"{path}/events", f"{path}/hands", "/api/me/data", "/daily")
    told = "".join(guest.http.get(route).text for route in routes).replace(" ", "")
    for later in stored_day(server, view["day"]).hands[1:]:
        for cards in later["hands"]:
            assert json.dumps(cards).replace(" ", "") not in told

    total = guest.finish_game()["totals"][0]
    result = guest.day_result()
    assert (result["finished"], result["score"], result["streak"]) == (True, total, 1)
    assert [hand["score"] for hand in result["hands"]] == [r["scores"][0] for r in records(guest)]
    assert sum(hand["par"] for hand in result["hands"]) == result["par"]
    assert guest.daily().path == path
    tally = guest.http.get("/api/me/statistics").json()["all"]
    assert (tally["hands"], tally["games"]) == (5, 0)
    assert guest.day_result("jack-of-diamonds")["finished"] is False


def test_playing_as_par_did_scores_par_and_any_other_way_parts_at_ones_own_choice(guest, server):
    play_as_par(guest.daily())
    result = guest.day_result()
    assert result["score"] == result["par"]
    assert [hand["parted"] for hand in result["hands"]] == [None] * 5

    other = Guest(server).daily()
    other.finish_game()
    theirs = other.day_result()
    assert theirs["players"] == result["players"] + 1
    lower = [count for s, count in theirs["players_by_score"].items() if int(s) < theirs["score"]]
    assert theirs["beaten"] == sum(lower)
    assert any(hand["parted"] for hand in theirs["hands"])
    for hand, own, par in zip(theirs["hands"], records(other), records(guest), strict=True):
        if parted := hand["parted"]:
            at = parted["index"]
            assert own["actions"][:at] == par["actions"][:at]
            assert (own["actions"][at], par["actions"][at]) == (parted["played"], parted["par"])

    other.daily(practice=True).finish_game()
    assert other.day_result() == theirs
    assert "Practice does not count" in other.http.get(f"/daily?practice={other.path[12:]}").text


def test_a_day_follows_the_private_link_and_goes_with_its_guest(guest, server):
    phone = Guest(server).daily()
    phone.finish_game()
    finished = phone.day_result()
    guest.daily().move()
    carry(phone, to=guest)
    assert guest.day_result() == phone.day_result() == finished
    assert guest.http.get("/api/tables?unfinished=true").json() == []
    assert guest.http.get("/api/me/data").json()["daily"][0]["score"] == finished["score"]
    guest.http.delete("/api/me")
    assert Guest(server).day_result()["players"] == finished["players"] - 1


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({}, 422, "partner"),
        ({"partner": "ace"}, 422, "called-ace"),
        ({"partner": "called-ace", "day": "2999-01-01"}, 404, "to today"),
        ({"partner": "called-ace", "day": "1999-01-01", "practice": True}, 404, "2026-12-01"),
        ({"partner": "called-ace", "day": "2026-12-01"}, 422, "for practice"),
    ],
)
def test_a_bad_request_for_a_day_names_its_cause(guest, body, status, cause):
    reply = guest.http.post("/api/daily", json=body)
    assert (reply.status_code, cause in reply.json()["detail"]) == (status, True)
    assert not guest.http.cookies


@pytest.mark.parametrize(
    ("last_minutes", "days"),
    [
        (["03-14T05:59", "03-15T04:59", "03-16T04:59"], ["03-13", "03-14", "03-15"]),
        (["11-07T04:59", "11-08T05:59", "11-09T05:59"], ["11-06", "11-07", "11-08"]),
    ],
    ids=["spring", "autumn"],
)
def test_streaks_cross_midnight_and_daylight_time(clocked_server, last_minutes, days):
    guest, clock = Guest(clocked_server), clocked_server.clock
    with closing(Database(clocked_server.database)) as database:
        for day in days:
            Days(database).add_day(DayKey(f"2027-{day}", "called-ace"), a_day())
    for count, (moment, day) in enumerate(zip(last_minutes, days, strict=True), 1):
        clock.set(datetime.fromisoformat(f"2027-{moment}Z").timestamp() - 120)
        assert guest.daily().view()["day"] == f"2027-{day}"
        clock.advance(180)
        assert guest.day_result()["day"] > f"2027-{day}"
        guest.finish_game()
        assert guest.day_result(day=f"2027-{day}")["finished"]
        assert (guest.day_result()["finished"], guest.day_result()["streak"]) == (False, count)
    clock.advance(24 * 60 * 60)
    assert guest.day_result()["streak"] == 0


def test_a_day_whose_bots_changed_before_answers_were_stored_still_says_so(own_server):
    guest = Guest(own_server).daily()
    guest.finish_game()
    assert not guest.day_result()["bots_changed"]
    with closing(Database(own_server.database)) as database, database.writing() as connection:
        connection.execute(daily_schema.days.update().values(bots_changed=True))
    assert guest.day_result()["bots_changed"]
    assert "were updated" in guest.http.get("/daily").text


def test_the_same_moves_give_the_same_records_after_a_kill_and_under_load(tmp_path, sized):
    server = Server(ready_made(tmp_path / "games.db"), "--bot-workers", "1")
    with closing(Database(server.database)) as database:
        Days(database).add_day(DayKey(str(day_at(database.now())), "called-ace"), a_day())
    with server:
        first, second = Guest(server).daily(), Guest(server).daily()
        first.finish_game()
        second.finish_hand()
        second.move()
        server.kill()
        server.start()
        with ThreadPoolExecutor(8) as crowd:
            busy = [
                crowd.submit(lambda: Guest(server).start(bots="expert").finish_hand())
                for _ in range(sized(2, 8))
            ]
            second.finish_game()
        assert all(hand.result() for hand in busy)
        assert records(first) == records(second)


@pytest.mark.only_with_all
def test_two_servers_make_one_day_and_one_table_and_answer_alike():
    with new_site("postgres") as site:
        guest = Guest(site.servers[0])
        guest.http.post("/api/me", json={})
        guest.path = ""
        tabs = [guest.at(server) for server in site.servers * 2]
        with ThreadPoolExecutor(4) as pool:
            assert len({tab.path for tab in pool.map(Guest.daily, tabs)}) == 1
        players = [tabs[0], Guest(site.servers[1]).daily()]
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(Guest.finish_game, players))
        assert records(players[0]) == records(players[1])
        assert players[0].day_result()["players_by_score"] == {
            str(players[0].view()["totals"][0]): 2
        }
        assert len(guest.http.get("/api/tables").json()) == 1


def test_the_first_day_that_is_stored_stands(database):
    days, key = Days(database), DayKey("2027-01-01", "called-ace")
    for par in (1, 2):
        days.add_day(key, StoredDay([], par))
    assert days.day(key).par == 1
