"""Each sitting's date, settled by the file's other dates or by a question."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import accumulate, pairwise

from sheepshead.features.past_scores.reader.dates import MONTHS, ORDERS, Day, spelled_date
from sheepshead.features.past_scores.reader.findings import Findings, Written
from sheepshead.features.past_scores.reader.grid import letters, quoted, within
from sheepshead.features.past_scores.reader.understood import Unreadable

_YEARS_OFFERED = 60


def settled(dates: Sequence[Written], today: date, findings: Findings) -> dict[Written, date]:
    """Incomplete if it leaves a question in `findings`."""
    dates = list(dict.fromkeys(dates))
    order = _order(dates, findings)
    if order is None:
        return {}
    days = {one: spelled_date(one.text)[order] for one in dates}
    yearless = defaultdict(list)
    for one in dates:
        if not days[one].year:
            yearless[one.sheet, one.years].append(one)
    for number, run in enumerate(yearless.values()):
        key = "year" + f"-{letters(number).lower()}" * bool(number)
        years = _years(run, [days[one].month for one in run], key, today, findings)
        if years is None:
            return {}
        for one, year in zip(run, years, strict=True):
            days[one] = days[one]._replace(year=year)
    return {one: _past(one, day, today) for one, day in days.items()}


def _order(dates: list[Written], findings: Findings) -> str | None:
    orders, settled_by = list(ORDERS), dates[0]
    for one in dates:
        left = [order for order in orders if order in spelled_date(one.text)]
        if not left:
            raise Unreadable(
                f"{one.where} has {quoted(one.text)}, but {within(settled_by.where)} has "
                f"{quoted(settled_by.text)}, with day and month the other way round. "
                "Write them all one way."
            )
        if left != orders:
            orders, settled_by = left, one
    for one in dates:
        readings = {order: spelled_date(one.text)[order] for order in orders}
        if len(set(readings.values())) > 1:
            return findings.ask(
                "dates",
                f"{one.where} has {quoted(one.text)}. Which date is that?",
                {
                    order: f"{_in_words(day)} ({order.replace('-', ' ')})"
                    for order, day in readings.items()
                },
            )
    return orders[0]


def _years(
    run: list[Written], months: list[int], key: str, today: date, findings: Findings
) -> list[int] | None:
    """For dates with no year, which may run forwards or backwards over one New Year."""
    named = run[0].years
    if len(named) == 1 and months in (sorted(months), sorted(months, reverse=True)):
        findings.warn(run[0].where, f"Dates with no year were taken to be in {named[0]}.")
        return [named[0]] * len(run)
    steps = list(pairwise(months))
    forwards = [0, *accumulate(int(after < before) for before, after in steps)]
    backwards = [0, *accumulate(-int(after > before) for before, after in steps)]

    def counted(turns: list[int]) -> list[int]:
        return [12 * turn + month for turn, month in zip(turns, months, strict=True)]

    turns = min(forwards, backwards, key=lambda one: abs(counted(one)[-1] - months[0]))
    if abs(counted(turns)[-1] - months[0]) > 12:
        raise Unreadable(
            f"{run[0].where} has {quoted(run[0].text)}, with no year, and the dates after it are "
            "out of order or cover more than a year. Write each date with its year."
        )
    lowest = min(turns)
    if len(named) == 2 and turns[-1]:
        first = named[0]
        findings.warn(run[0].where, f"Dates with no year were taken to be in {first}–{first + 1}.")
    else:
        earliest = run[turns.index(lowest)]
        offered = map(str, range(today.year, today.year - _YEARS_OFFERED, -1))
        text = f"{earliest.where} has {quoted(earliest.text)}, with no year. Which year was it?"
        if turns[-1]:
            text += " The dates from January on will go in the year after."
        answer = findings.ask(key, text, {year: year for year in offered})
        if answer is None:
            return None
        first = int(answer)
    return [first + turn - lowest for turn in turns]


def _past(written: Written, day: Day, today: date) -> date:
    start = f"{written.where} has {quoted(written.text)}, and {_in_words(day)}"
    try:
        when = date(*day)
    except ValueError:
        raise Unreadable(f"{start} is not in the calendar.") from None
    # It is already tomorrow somewhere.
    if when > today + timedelta(1):
        raise Unreadable(f"{start} has not come yet.")
    return when


def _in_words(day: Day) -> str:
    return f"{MONTHS[day.month - 1].title()} {day.day}" + f", {day.year}" * bool(day.year)
