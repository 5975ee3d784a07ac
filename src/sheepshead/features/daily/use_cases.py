"""What a guest can ask of the daily deals."""

import asyncio
from datetime import date
from typing import NamedTuple

from sheepshead.bots.levels import Level
from sheepshead.features.clubs.daily_deals import ClubDay
from sheepshead.features.daily.day_maker import DayMaker
from sheepshead.features.daily.days import DayKey, Try
from sheepshead.features.daily.for_clubs import clubmates
from sheepshead.features.daily.results import (
    DayResult,
    practice_result,
    result_of,
    rule_last_played,
)
from sheepshead.features.daily.service import daily_in, key_for
from sheepshead.game.refusals import Illegal, NotFound
from sheepshead.game.views.fields import TableView
from sheepshead.server.guests.asker import Asker
from sheepshead.server.services import Services
from sheepshead.server.store.replies import RequestKey, once
from sheepshead.server.table_access import make_room, view_for


class DayAndCalendar(NamedTuple):
    result: DayResult
    today: date
    tries: list[Try]
    """All of the guest's, oldest first."""
    bots: dict[Level, int | None]
    """Empty until the result is finished. None for a level that has yet to play."""
    clubs: list[ClubDay]
    """Empty until the guest's try is finished, and for practice."""


class DailyUseCases:
    """With no `day`, each is about today. One that cannot be played raises `NotFound`."""

    def __init__(self, services: Services) -> None:
        self._services, self._daily = services, daily_in(services)
        self._maker: DayMaker = services.started["day_maker"]

    async def play(
        self, asker: Asker, partner: str, day: date | None, practice: bool, key: RequestKey | None
    ) -> TableView:
        """The asker's one table for the day, which is made if need be, or a new one to practise."""
        services, daily = self._services, self._daily
        wanted = key_for(partner, daily.today(), day)
        await asyncio.to_thread(daily.check, asker.guest_id, wanted, practice)
        guest_id = await asyncio.to_thread(asker.enrolled)
        services.limits.tables.spend(guest_id)
        deals = await self._maker.day(wanted, guest_id)

        def sit_down() -> TableView:
            table = None if practice else daily.resume(guest_id, wanted)
            if table is None:
                make_room(services, guest_id)
                table = (daily.practise if practice else daily.start)(guest_id, wanted, deals)
            return view_for(services, table, guest_id)

        return await asyncio.to_thread(once, services.database, guest_id, key, sit_down)

    def result(self, guest_id: str | None, partner: str | None, day: date | None) -> DayResult:
        return result_of(self._daily, guest_id, self._key(guest_id, partner, day))

    def with_calendar(
        self, guest_id: str | None, partner: str | None, day: date | None, practice_table: str
    ) -> DayAndCalendar:
        """The result of the guest's try, or of the practice table if one is named."""
        daily, key = self._daily, self._key(guest_id, partner, day)
        result = (
            practice_result(daily, guest_id or "", key, practice_table)
            if practice_table
            else result_of(daily, guest_id, key)
        )
        counts = result.finished and not practice_table
        return DayAndCalendar(
            result,
            daily.today(),
            daily.days.tries(guest_id or ""),
            bots=self._maker.bot_scores.known(key) if result.finished else {},
            clubs=clubmates(self._services.database, guest_id or "", key.day) if counts else [],
        )

    async def bot_scores(
        self, guest_id: str | None, partner: str | None, day: date | None
    ) -> dict[Level, int]:
        """For a guest who may practise that day, since to anyone else they would be a hint."""
        daily, key = self._daily, await asyncio.to_thread(self._key, guest_id, partner, day)
        if not guest_id or not await asyncio.to_thread(daily.may_look, guest_id, key):
            raise Illegal("Finish these deals to see how the computer players did.")
        if not (deals := await asyncio.to_thread(daily.days.day, key)):
            raise NotFound("Nobody has played that day’s deals.")
        return await self._maker.bot_scores.complete(key, deals, guest_id)

    def _key(self, guest_id: str | None, partner: str | None, day: date | None) -> DayKey:
        return key_for(partner or self._usual_rule(guest_id, day), self._daily.today(), day)

    def _usual_rule(self, guest_id: str | None, day: date | None) -> str:
        tries = self._daily.days.tries(guest_id or "")
        if rule := rule_last_played([each for each in tries if each.day == str(day)] or tries):
            return rule
        own_rules = self._services.guests.profile(guest_id).rules
        return (own_rules and own_rules.partner) or "called-ace"
