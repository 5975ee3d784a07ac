from datetime import date, datetime

import pytest

from sheepshead.features.daily.calendar import day_at, months_beside, streak


@pytest.mark.parametrize(
    ("midnight", "day"),
    [
        ("2027-01-31T06:00Z", date(2027, 1, 31)),
        ("2027-03-14T06:00Z", date(2027, 3, 14)),
        ("2027-03-15T05:00Z", date(2027, 3, 15)),
        ("2027-11-07T05:00Z", date(2027, 11, 7)),
        ("2027-11-08T06:00Z", date(2027, 11, 8)),
    ],
)
def test_the_day_turns_at_midnight_in_wisconsin(midnight, day):
    moment = datetime.fromisoformat(midnight).timestamp()
    assert day_at(moment) == day
    assert (day - day_at(moment - 1)).days == 1


@pytest.mark.parametrize(
    ("days", "expected"), [([], 0), ([10], 1), ([8, 9], 2), ([6, 8, 9, 10], 3), ([7, 8], 0)]
)
def test_a_streak_lasts_until_today_has_gone_by(days, expected):
    assert streak({date(2027, 1, day) for day in days}, today=date(2027, 1, 10)) == expected


def test_the_calendar_stops_at_the_first_day_and_at_today():
    today = date(2027, 2, 1)
    assert months_beside(date(2026, 12, 31), today) == (None, date(2027, 1, 1))
    assert months_beside(date(2027, 1, 31), today) == (date(2026, 12, 31), today)
    assert months_beside(today, today) == (date(2027, 1, 31), None)
