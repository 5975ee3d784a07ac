"""The dates that one cell could spell. Nothing is guessed here: `dating` settles the rest."""

import re
import unicodedata
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

LONGEST_VALUE = 60
"""No longer text is a date or a number."""
MONTH_FIRST, DAY_FIRST, YEAR_FIRST = ORDERS = ("month-first", "day-first", "year-first")
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)

_LEAP_YEAR = 2000
_SERIAL_ZERO = date(1899, 12, 30)
_SERIAL = re.compile(r"([2-5]\d{4})([.,]\d+)?")
_BESIDE_THE_DATE = re.compile(
    r"\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b\.?"
    r"|[t ]\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m|z|[+-]\d\d:?\d\d)?"
    r"|\(\d\d?\)$|\(?(table|round|game|#) ?\d\d?\)?$"
    r"|(?<=\d)(st|nd|rd|th)\b|\bof\b"
)
_YEAR_FIRST = re.compile(r"(\d{4})[-/. ]+(\d\d?)[-/. ]+(\d\d?)\.?|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)")
_NO_YEAR = re.compile(r"(\d\d?)[-/](\d\d?)|(\d\d?)\. ?(\d\d?)\.")
_WITH_A_MONTH = [
    re.compile(pattern.replace("_", "[-/., ']*"))
    for pattern in (
        r"(?P<month>[a-z]{3,9})_(?P<day>\d\d?)(?:\b_(?P<year>\d{4}|\d\d))?",
        r"(?P<day>\d\d?)_(?P<month>[a-z]{3,9})_(?P<year>\d{4}|\d\d)?",
        r"(?P<year>\d{4})_(?P<month>[a-z]{3,9})_(?P<day>\d\d?)",
    )
]


class Day(NamedTuple):
    year: int
    """0 if none is written."""
    month: int
    day: int


def spelled_date(text: str) -> dict[str, Day]:
    """The day that it is under each of `ORDERS` that can read it. Empty if it is no date."""
    return _spelled(text) if len(text) <= LONGEST_VALUE else {}


@lru_cache(maxsize=8192)
def _spelled(text: str) -> dict[str, Day]:
    plain = unicodedata.normalize("NFKC", text).lower().replace("–", "-")
    readings = _readings(_BESIDE_THE_DATE.sub("", plain).replace("()", "").strip(" ,"))
    return {order: day for order, day in readings.items() if _exists(day)}


def _readings(text: str) -> dict[str, Day]:
    if found := _SERIAL.fullmatch(text):
        day = _SERIAL_ZERO + timedelta(int(found[1]))
        return dict.fromkeys(ORDERS, Day(day.year, day.month, day.day))
    if found := _YEAR_FIRST.fullmatch(text):
        written = Day(*(int(part) for part in found.groups() if part))
        return dict.fromkeys(ORDERS, written) if written.year else {}
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = int(found[1]), int(found[3]), _full_year(found[4])
        readings = {MONTH_FIRST: Day(year, first, second), DAY_FIRST: Day(year, second, first)}
        if found[2] == "-" and len(found[1]) == len(found[4]) == 2:
            readings[YEAR_FIRST] = Day(_full_year(found[1]), second, int(found[4]))
        return readings
    if found := _NO_YEAR.fullmatch(text):
        first, second = (int(part) for part in found.groups() if part)
        return {MONTH_FIRST: Day(0, first, second), DAY_FIRST: Day(0, second, first)}
    for pattern in _WITH_A_MONTH:
        if found := pattern.fullmatch(text):
            year = _full_year(found["year"]) if found["year"] else 0
            for month, name in enumerate(MONTHS, 1):
                if name.startswith(found["month"]):
                    return dict.fromkeys(ORDERS, Day(year, month, int(found["day"])))
    return {}


def _full_year(digits: str) -> int:
    if len(digits) == 4:
        return int(digits)
    return int(digits) + (2000 if int(digits) < 60 else 1900)


def _exists(day: Day) -> bool:
    try:
        date(day.year or _LEAP_YEAR, day.month, day.day)
    except ValueError:
        return False
    return not day.year or day.year >= 1900
