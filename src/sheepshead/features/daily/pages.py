"""The page of a day's result, with the calendar."""

from datetime import date

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.features.daily import words
from sheepshead.features.daily.calendar import FIRST_DAY, months_beside, weeks_of
from sheepshead.features.daily.results import finished_by_day
from sheepshead.features.daily.routes import UseDaily
from sheepshead.game.refusals import NoSuchTable, NotFound
from sheepshead.rules.options import PartnerRule
from sheepshead.server.callers import Caller
from sheepshead.server.templating import page

router = APIRouter(include_in_schema=False)


@router.get("/daily")
def daily_page(
    request: Request,
    daily: UseDaily,
    caller: Caller,
    partner: PartnerRule | None = None,
    day: date | None = None,
    month: date | None = None,
    practice: str = "",
) -> HTMLResponse:
    try:
        result, today, tries, bots, clubs = daily.with_calendar(caller, partner, day, practice)
    except (NotFound, NoSuchTable) as refusal:
        return page(request, "problem.html", 404, detail=str(refusal))
    month, shown = min(max(month or day or today, FIRST_DAY), today), (result.day, result.partner)
    return page(
        request,
        "daily.html",
        result=result,
        bots=bots,
        clubs=clubs,
        practice=bool(practice),
        words=words,
        today=today,
        first_day=FIRST_DAY,
        month=month,
        weeks=weeks_of(month),
        months_beside=months_beside(month, today),
        finished=finished_by_day(tries, result.partner),
        finished_under={t.partner for t in tries if t.day == result.day and t.score is not None},
        unfinished=[t for t in tries if t.score is None and t.table_id and t.key != shown],
    )
