"""A day is one day under either rule, and what two merged guests did counts once."""

import random
import re
from contextlib import closing
from datetime import date, datetime
from functools import cache

from sheepshead.features.daily.days import DayKey, Days
from sheepshead.features.daily.making import make_day
from sheepshead.server.store.database import Database
from tests.support.guest import Guest
from tests.web.test_daily import carry

JACK = "jack-of-diamonds"


@cache
def a_day():
    return make_day(JACK, random.Random(0), par_effort=0)


def turn_to(server, day):
    """Noon on that day of January 2027, whose Jack of Diamonds deals are ready."""
    with closing(Database(server.database)) as database:
        Days(database).add_day(DayKey(str(date(2027, 1, day)), JACK), a_day())
    server.clock.set(datetime.fromisoformat(f"{date(2027, 1, day)}T18:00Z").timestamp())


def pasted(guest, day):
    page = guest.http.get(f"/daily?partner={JACK}&day=2027-01-0{day}").text
    return re.search(r"<textarea.*?>(.*)</textarea>", page, re.DOTALL)[1]


def test_a_finished_day_shows_under_either_rule_and_keeps_its_own_streak(clocked_server):
    guest = Guest(clocked_server).start("called-ace")
    guest.http.post("/api/me", json={"rules": {"partner": "called-ace"}})
    for day in (4, 5, 6):
        turn_to(clocked_server, day)
        guest.daily(JACK).finish_game()

    today = guest.http.get("/api/daily").json()
    assert (today["partner"], today["finished"], today["streak"]) == (JACK, True, 3)
    calendar = guest.http.get("/daily?partner=called-ace").text
    done = re.findall(r'primary" href="\?partner=([a-z-]+)&day=2027-01-0(\d)"', calendar)
    assert done == [(JACK, "4"), (JACK, "5"), (JACK, "6")]
    # Run together, the 4th with a lead of 0 would be read out as 40.
    assert re.findall(r">(\d) <small>", calendar) == ["4", "5", "6"]

    streaks = [re.findall(r"(\d) days in a row", pasted(guest, day)) for day in (4, 5, 6)]
    assert streaks == [[], ["2"], ["3"]]
    assert pasted(guest, 5).endswith("day=2027-01-05")
    assert "Go to today’s deals" in guest.http.get("/daily?day=2027-01-05").text
    assert "Go to today’s deals" not in guest.http.get("/daily").text
    turn_to(clocked_server, 9)
    assert "3 days in a row" in pasted(guest, 6)


def test_a_dropped_try_counts_for_nothing_but_stays_in_the_download(guest, server):
    phone = Guest(server).daily()
    phone.finish_game()
    guest.daily().finish_hand()
    guest.http.get("/api/me/statistics")
    carry(phone, to=guest)
    score = guest.day_result()["score"]
    for _ in range(2):
        figures = guest.http.get("/api/me/statistics").json()
        assert (figures["all"]["hands"], figures["running_score"][-1]) == (5, score)
        assert len(guest.http.get("/api/me/hands").json()) == 5
        # An old tab plays on in the try that was dropped.
        guest.finish_game()
    assert len(guest.http.get("/api/me/records").json()) == 10


def test_after_a_merge_the_chart_is_of_the_rating_that_was_kept(guest, server):
    phone = Guest(server)
    ratings = [phone.try_a_puzzle()[1]["rating"] for _ in range(4)]
    tried = {each["puzzle_id"] for each in phone.http.get("/api/me/data").json()["puzzles"]}
    missed = {guest.try_a_puzzle(solve=False)[0] for _ in range(3)}
    carry(phone, to=guest)
    progress = guest.http.get("/api/me/progress").json()
    assert progress["puzzle_rating"] == ratings[-1]
    assert progress["ratings_over_time"] == ratings + ratings[-1:] * len(missed - tried)
