"""The daily deals, and their page."""

import asyncio
from datetime import date
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field

from sheepshead.features.daily import words
from sheepshead.features.daily.calendar import FIRST_DAY, months_beside, weeks_of
from sheepshead.features.daily.results import (
    DayResult,
    finished_by_day,
    practice_result,
    result_of,
    rule_last_played,
)
from sheepshead.features.daily.service import daily_in, key_for
from sheepshead.game.refusals import NoSuchTable, NotFound
from sheepshead.game.views.fields import TableView
from sheepshead.rules.options import PartnerRule
from sheepshead.server.bodies import Body
from sheepshead.server.context import Caller, Key, Running, enrol
from sheepshead.server.templating import page

router = APIRouter()


class Wanted(Body):
    partner: PartnerRule
    day: Annotated[date | None, Field(strict=False, description="Today, by default.")] = None
    practice: bool = False


@router.post("/api/daily")
async def play_a_day(
    body: Wanted, request: Request, response: Response, services: Running, caller: Caller, key: Key
) -> TableView:
    """The caller's table for the day, which is made if need be. Practice is always a new table."""
    daily = daily_in(services)
    wanted = key_for(body.partner, daily.today(), body.day)
    await asyncio.to_thread(daily.check, caller, wanted, body.practice)
    guest_id = caller or await enrol(request, response, services)
    services.limits.tables.spend(guest_id)
    day = await request.state.day_maker.day(wanted)

    def sit_down() -> TableView:
        table = None if body.practice else daily.resume(guest_id, wanted)
        if table is None:
            services.make_room(guest_id, name=None)
            table = (daily.practise if body.practice else daily.start)(guest_id, wanted, day)
        return services.view(table, guest_id)

    return await asyncio.to_thread(services.once, guest_id, key, sit_down)


@router.get("/api/daily")
def day_result(
    services: Running, caller: Caller, partner: PartnerRule | None = None, day: date | None = None
) -> DayResult:
    """Only `players` and the streaks are told until the caller has finished. With no `partner`, it
    is for the rule under which the caller played that day, or else last played."""
    rule = partner or _usual_rule(services, caller, day)
    daily = daily_in(services)
    return result_of(daily, caller, key_for(rule, daily.today(), day))


def _usual_rule(services: Running, caller: str | None, day: date | None) -> str:
    tries = daily_in(services).days.tries(caller) if caller else []
    if rule := rule_last_played([each for each in tries if each.day == str(day)] or tries):
        return rule
    own_rules = services.guests.profile(caller).rules
    return (own_rules and own_rules.partner) or "called-ace"


@router.get("/daily", include_in_schema=False)
async def daily_page(
    request: Request,
    services: Running,
    caller: Caller,
    partner: PartnerRule | None = None,
    day: date | None = None,
    month: date | None = None,
    practice: str = "",
) -> HTMLResponse:
    render = partial(_daily_page, request, services, caller, partner, day, month, practice)
    try:
        return await asyncio.to_thread(render)
    except (NotFound, NoSuchTable) as refusal:
        return page(request, "problem.html", 404, detail=str(refusal))


def _daily_page(
    request: Request,
    services: Running,
    caller: str | None,
    partner: str | None,
    day: date | None,
    month: date | None,
    practice: str,
) -> HTMLResponse:
    daily = daily_in(services)
    today = daily.today()
    tries = daily.days.tries(caller) if caller else []
    key = key_for(partner or _usual_rule(services, caller, day), today, day)
    result = (
        practice_result(daily, caller or "", key, practice)
        if practice
        else result_of(daily, caller, key)
    )
    month = min(max(month or day or today, FIRST_DAY), today)
    return page(
        request,
        "daily.html",
        result=result,
        practice=bool(practice),
        words=words,
        today=today,
        first_day=FIRST_DAY,
        month=month,
        weeks=weeks_of(month),
        months_beside=months_beside(month, today),
        finished=finished_by_day(tries, key.partner),
        finished_under={t.partner for t in tries if t.day == key.day and t.score is not None},
        unfinished=[t for t in tries if t.score is None and t.table_id and t.key != key],
    )
