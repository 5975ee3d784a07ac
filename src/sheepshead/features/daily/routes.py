"""Playing the daily deals, and their result."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from sheepshead.bots.levels import Level
from sheepshead.features.daily.results import DayResult
from sheepshead.features.daily.use_cases import DailyUseCases
from sheepshead.game.views.fields import TableView
from sheepshead.rules.options import PartnerRule
from sheepshead.server.bodies import Body
from sheepshead.server.callers import Anyone, Caller
from sheepshead.server.injection import use
from sheepshead.server.request_keys import Key

router = APIRouter(prefix="/api/daily")

UseDaily = Annotated[DailyUseCases, use(DailyUseCases)]


class Wanted(Body):
    partner: PartnerRule
    day: Annotated[date | None, Field(strict=False, description="Today, by default.")] = None
    practice: bool = False


@router.post("")
async def play_a_day(body: Wanted, daily: UseDaily, asker: Anyone, key: Key) -> TableView:
    """The caller's table for the day, which is made if need be. Practice is always a new table."""
    return await daily.play(asker, body.partner, body.day, body.practice, key)


@router.get("")
def day_result(
    daily: UseDaily, caller: Caller, partner: PartnerRule | None = None, day: date | None = None
) -> DayResult:
    """Only `players` and the streaks are told until the caller has finished. With no `partner`, it
    is for the rule under which the caller played that day, or else last played."""
    return daily.result(caller, partner, day)


@router.get("/bots")
async def bots_in_the_seat(
    daily: UseDaily, caller: Caller, partner: PartnerRule | None = None, day: date | None = None
) -> dict[Level, int]:
    """What each level of bot scored in the player's seat. It is refused while the caller could
    still finish a try at that day."""
    return await daily.bot_scores(caller, partner, day)
