"""When a repeating night falls: on the same weekday, and at the same hour on the hall's clock."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import MAXYEAR, UTC, date, datetime, timedelta, timezone
from functools import cache
from typing import Literal
from zoneinfo import ZoneInfo, available_timezones

from sheepshead.rules.errors import MalformedInput, quote

# "monthly" keeps the first night's place in its month, such as the second Friday. Not every month
# has a fifth Friday, so that is taken as the last.
Repeat = Literal["weekly", "fortnightly", "monthly", "monthly_last"]

_DAYS_APART = {"weekly": 7, "fortnightly": 14}
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_PLACES = "first second third fourth last".split()
_LAST = -1
_zones = cache(available_timezones)


def local(starts: datetime, zone: str | None) -> datetime:
    """The same moment on the hall's clock: in an IANA `zone`, or with none at its own offset,
    which daylight saving never moves."""
    offset = starts.utcoffset()
    if offset is None:
        raise MalformedInput("The start needs its offset, as in 2027-02-05T19:00:00-06:00.")
    if not 1 < starts.year < MAXYEAR:
        raise MalformedInput(f"A night cannot be in the year {starts.year}.")
    if zone is None:
        return starts.astimezone(timezone(offset))
    if zone not in _zones():
        raise MalformedInput(f"{quote(zone)} is not a time zone. One is America/Chicago.")
    return starts.astimezone(ZoneInfo(zone))


def occurrences(
    first: datetime, repeat: Repeat, after: datetime | None = None
) -> Iterator[datetime]:
    """The nights from `first` on, or only those later than `after`. Take as many as are needed.

    `first` is on the hall's clock (see `local`). As in RFC 5545, an hour that the clocks repeat
    means the first of the two, and 2:30 on the night when they skip it means 3:30.
    """
    if after is None or first.timestamp() > after.timestamp():
        yield first
    for day in _later_days(first.date(), repeat):
        starts = datetime.combine(day, first.timetz()).replace(fold=0).astimezone(UTC)
        if after is None or starts > after:
            yield starts.astimezone(first.tzinfo)


def describe(first: datetime, repeat: Repeat) -> str:
    """The repeat in words. Raises `MalformedInput` if the first night does not fit it."""
    weekday = _WEEKDAYS[first.weekday()]
    if repeat == "weekly":
        return f"Every {weekday}"
    if repeat == "fortnightly":
        return f"Every other {weekday}"
    place = _place_in_month(first, repeat)
    if _in_month(first.year, first.month, first.weekday(), place) != first.date():
        raise MalformedInput(f"{first:%B} {first.day} is not the last {weekday} of its month.")
    return f"The {_PLACES[place]} {weekday} of each month"


def _later_days(first: date, repeat: Repeat) -> Iterator[date]:
    if repeat in _DAYS_APART:
        apart = _DAYS_APART[repeat]
        for days in range(apart, (date(MAXYEAR, 1, 1) - first).days, apart):
            yield first + timedelta(days)
        return
    place = _place_in_month(first, repeat)
    for months in range(first.year * 12 + first.month, MAXYEAR * 12):
        yield _in_month(months // 12, months % 12 + 1, first.weekday(), place)


def _place_in_month(day: date, repeat: Repeat) -> int:
    return _LAST if repeat == "monthly_last" or day.day > 28 else (day.day - 1) // 7


def _in_month(year: int, month: int, weekday: int, place: int) -> date:
    opens_on, length = monthrange(year, month)
    return date(year, month, range(1 + (weekday - opens_on) % 7, length + 1, 7)[place])
