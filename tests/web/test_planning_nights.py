"""Planning card nights, their repeats, and calendars."""

from datetime import UTC, datetime

import pytest
from icalendar import Calendar

from tests.support.card_nights import PLAN, Night
from tests.support.clubs import Club
from tests.support.guest import Guest

WEEKLY = {"starts": "2099-02-27T19:00", "zone": "America/Chicago", "repeat": "weekly"}


def upcoming(club):
    return club.get("/card-nights").raise_for_status().json()["upcoming"]


def events(reply):
    found = Calendar.from_ical(reply.raise_for_status().content).walk("VEVENT")
    by_uid = {str(event["uid"]): event for event in found}
    assert len(by_uid) == len(found)
    return by_uid


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"hands": 12}, "five"),
        ({"rounds": 0}, "rounds"),
        ({"starts": "2099-02-06"}, "a date and a time"),
        ({"starts": "2099-02-06T19:00"}, "offset"),
        ({"starts": "0001-01-01T00:00+10:00"}, "year"),
        ({"zone": "Milwaukee"}, "not a time zone"),
        ({"repeat": "monthly_last"}, "not the last Friday"),
        ({"call": "javascript:1"}, "https"),
    ],
)
def test_a_wrong_plan_is_refused_with_its_cause(server, wrong, words):
    club = Club(server)
    reply = club.people[0].http.post("/api/card-nights", json={"club": club.id, **PLAN, **wrong})
    assert (reply.status_code, upcoming(club)) == (422, [])
    assert words in reply.json()["detail"]


def test_members_say_whether_they_are_coming(server):
    club = Club(server, 3)
    night = Night(club)
    for guest, coming in zip(club.people, (False, True, True), strict=True):
        assert night.do("coming", guest, coming=coming)["you_are_coming"] is coming
    club.tell("leave", club.people[2]).raise_for_status()
    (listed,) = upcoming(club)
    assert (listed["coming"], listed["you_are_coming"], night.here()) == (1, False, set())


def test_a_calendars_address_lasts_while_its_member_does(server):
    club, app = Club(server, 2), Guest(server).http
    night = Night(club, place="The hall")
    link = club.tell("calendar", club.people[1]).json()["link"]
    assert club.tell("calendar", club.people[1]).json()["link"] == link
    ((uid, event),) = events(app.get(link)).items()
    assert event.start == datetime(2099, 2, 7, 1, tzinfo=UTC)
    assert events(night.runner.http.get(f"{night.path}/calendar.ics")).keys() == {uid}
    night.do("settings", cancelled=True)
    after = events(club.get("/calendar.ics"))[uid]
    assert (after["status"], after["sequence"]) == ("CANCELLED", 1)
    assert app.get(f"{club.path}/calendar.ics").status_code == 404
    newer = club.tell("calendar", club.people[1], replace=True).json()["link"]
    assert [app.get(one).status_code for one in (link, newer)] == [404, 200]
    club.tell("leave", club.people[1]).raise_for_status()
    assert app.get(newer).status_code == 404


def test_one_night_of_a_series_can_be_moved_or_cancelled(server):
    club = Club(server)
    night = Night(club, **WEEKLY)
    for _ in range(2):
        night.do("settings", starts="2099-02-28T18:00", repeat="weekly", only_this=True)
    assert night.tell("settings", repeat="weekly").status_code == 422
    night.path = f"/api/card-nights/{upcoming(club)[1]['id']}"
    for _ in range(2):
        night.do("settings", cancelled=True)
    assert [(one["starts"], one["state"], one["repeats"]) for one in upcoming(club)] == [
        ("2099-02-28T18:00:00-06:00", "planned", None),
        ("2099-03-06T19:00:00-06:00", "cancelled", None),
        ("2099-03-13T19:00:00-05:00", "planned", "Every Friday"),
    ]
    night.path = f"/api/card-nights/{upcoming(club)[2]['id']}"
    night.do("settings", cancelled=True, repeat=None)
    assert len(upcoming(club)) == 3


def test_a_series_goes_on_when_nobody_looks(clocked_server):
    clocked_server.clock.set(datetime(2099, 2, 1, tzinfo=UTC).timestamp())
    club = Club(clocked_server)
    Night(club, **WEEKLY)
    promised = events(club.get("/calendar.ics"))
    assert (len(promised), upcoming(club)[0]["tonight"]) == (49, False)
    clocked_server.clock.set(datetime(2099, 3, 20, 22, tzinfo=UTC).timestamp())
    (night,) = upcoming(club)
    assert (night["date"], night["tonight"]) == ("2099-03-20", True)
    now = events(club.get("/calendar.ics"))
    kept = promised.keys() & now.keys()
    assert len(kept) == 47
    assert all(promised[uid].start == now[uid].start for uid in kept)
