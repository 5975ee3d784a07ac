"""Which day it is in Wisconsin, and how many in a row have been played."""

from calendar import SUNDAY, Calendar
from collections.abc import Set
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

FIRST_DAY = date(2026, 12, 1)
"""The earliest that can be played for practice."""
_WISCONSIN = ZoneInfo("America/Chicago")
_A_DAY = timedelta(days=1)


def day_at(moment: float) -> date:
    return datetime.fromtimestamp(moment, _WISCONSIN).date()


def streak(finished: Set[date], today: date) -> int:
    """It is not broken until today has gone by."""
    last = day = today if today in finished else today - _A_DAY
    while day in finished:
        day -= _A_DAY
    return (last - day).days


def weeks_of(month: date) -> list[list[date | None]]:
    weeks = Calendar(SUNDAY).monthdatescalendar(month.year, month.month)
    return [[day if day.month == month.month else None for day in week] for week in weeks]


def months_beside(month: date, today: date) -> tuple[date | None, date | None]:
    """A day in the month before, and one in the month after, where those have days to play."""
    first = month.replace(day=1)
    before, after = first - _A_DAY, (first + 31 * _A_DAY).replace(day=1)
    return before if before >= FIRST_DAY else None, after if after <= today else None
