from datetime import datetime
from itertools import islice

import pytest

from sheepshead.features.card_nights.repeats import describe, local, occurrences
from sheepshead.rules.errors import MalformedInput


def at(text, zone="America/Chicago"):
    return local(datetime.fromisoformat(text), zone)


def nights(first, repeat, count, after=None):
    found = islice(occurrences(first, repeat, after), count)
    return [night.isoformat(timespec="minutes") for night in found]


@pytest.mark.parametrize(
    ("first", "zone", "second"),
    [
        ("2027-03-13T01:00Z", "America/Chicago", "2027-03-19T19:00-05:00"),
        ("2027-11-05T19:00-05:00", "America/Chicago", "2027-11-12T19:00-06:00"),
        ("2027-03-12T19:00-06:00", None, "2027-03-19T19:00-06:00"),
        ("2027-03-07T02:30-06:00", "America/Chicago", "2027-03-14T03:30-05:00"),
        ("2027-10-31T01:30-05:00", "America/Chicago", "2027-11-07T01:30-05:00"),
    ],
)
def test_a_night_keeps_its_hour_when_the_clocks_change(first, zone, second):
    assert nights(at(first, zone), "weekly", 2)[1] == second


@pytest.mark.parametrize(
    ("repeat", "words", "days"),
    [
        ("weekly", "Every Friday", "2027-12-31 2028-01-07 2028-01-14"),
        ("fortnightly", "Every other Friday", "2027-02-19 2027-03-05 2027-03-19"),
        ("monthly", "The first Friday of each month", "2027-11-05 2027-12-03 2028-01-07"),
        ("monthly", "The fourth Friday of each month", "2027-02-26 2027-03-26 2027-04-23"),
        ("monthly_last", "The last Friday of each month", "2027-02-26 2027-03-26 2027-04-30"),
        ("monthly", "The last Friday of each month", "2027-01-29 2027-02-26 2027-03-26"),
    ],
)
def test_repeats(repeat, words, days):
    first = at(f"{days[:10]}T19:00-06:00")
    assert describe(first, repeat) == words
    assert [night[:10] for night in nights(first, repeat, 3)] == days.split()


def test_nights_after_a_moment_keep_in_step_with_the_first():
    first = at("2027-02-05T19:00-06:00")
    assert nights(first, "fortnightly", 1, first) == ["2027-02-19T19:00-06:00"]
    assert nights(first, "fortnightly", 1, at("2027-03-06T00:00Z")) == ["2027-03-05T19:00-06:00"]


def test_a_last_friday_must_be_one():
    with pytest.raises(MalformedInput, match="April 23 is not the last Friday"):
        describe(at("2027-04-23T19:00-05:00"), "monthly_last")


@pytest.mark.parametrize(
    ("starts", "zone", "cause"),
    [
        ("2027-02-05T19:00", None, "needs its offset"),
        ("2027-02-05T19:00Z", "America", "not a time zone"),
        ("9999-12-31T23:00-06:00", "UTC", "year 9999"),
    ],
)
def test_a_bad_start_says_why(starts, zone, cause):
    with pytest.raises(MalformedInput, match=cause):
        at(starts, zone)
