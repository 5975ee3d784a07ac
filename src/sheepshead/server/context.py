"""What routes depend on: the running services, and who is asking."""

import asyncio
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated

from fastapi import Depends, Header, Request, Response
from starlette.requests import HTTPConnection

from sheepshead.features.clubs.club import Club
from sheepshead.features.clubs.seasons import Seasons
from sheepshead.features.clubs.service import Clubs
from sheepshead.features.clubs.views import ClubView, club_view
from sheepshead.features.daily.days import Days
from sheepshead.features.daily.making import DayMaker
from sheepshead.features.daily.service import Daily
from sheepshead.features.history.graded_hands import Grader
from sheepshead.features.history.past_hands import PastHands
from sheepshead.features.history.progress import LATEST, Progress, progress_of, worth_grading
from sheepshead.features.history.results import StoredHand
from sheepshead.features.pads.admissions import Admissions
from sheepshead.features.pads.service import Pads
from sheepshead.features.puzzles.service import Puzzles
from sheepshead.game.commands import dealing
from sheepshead.game.model.kinds import PRACTICE
from sheepshead.game.model.steps import Step
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import NoSuchTable
from sheepshead.game.views.fields import Event, TableView
from sheepshead.game.views.table_view import event_of, table_view
from sheepshead.rules.game import Length
from sheepshead.rules.hand import Hand
from sheepshead.server.guests import cookies
from sheepshead.server.guests.directory import Directory
from sheepshead.server.guests.merging import Merging
from sheepshead.server.guests.profile import ProfileChanges
from sheepshead.server.limits import Limits, check_room_for_a_table, network_of
from sheepshead.server.slow_lane import SlowLane
from sheepshead.server.store.database import Database
from sheepshead.server.store.replies import Reply, RequestKey, once
from sheepshead.server.tables.scheduler import Scheduler
from sheepshead.server.tables.service import Decide, Tables
from sheepshead.server.workers.coaching import CoachService


@dataclass
class Services:
    database: Database
    guests: Directory
    scheduler: Scheduler
    past: PastHands
    coach: CoachService
    grader: Grader
    slow_lane: SlowLane
    day_maker: DayMaker
    limits: Limits = field(default_factory=Limits)

    @property
    def tables(self) -> Tables:
        return self.scheduler.tables

    @property
    def merging(self) -> Merging:
        return Merging(self.database, self.guests, self.tables, self.past)

    @property
    def clubs(self) -> Clubs:
        return Clubs(self.database)

    @property
    def admissions(self) -> Admissions:
        return Admissions(self.database)

    @property
    def seasons(self) -> Seasons:
        return Seasons(self.database)

    @property
    def pads(self) -> Pads:
        return Pads(self.database)

    @property
    def daily(self) -> Daily:
        return Daily(Days(self.database), self.tables)

    @property
    def puzzles(self) -> Puzzles:
        return Puzzles(self.database)

    def club_view(self, club: Club, guest_id: str | None) -> ClubView:
        return club_view(self.database, self.tables, club, guest_id)

    def view(self, table: Table, guest_id: str) -> TableView:
        return table_view(table, guest_id, self.guests.names(table.known))

    def steps(self, table_id: str, guest_id: str, since: int) -> list[Step]:
        return self.tables.steps_after(self.tables.visit(table_id, guest_id), since)

    def events(self, table_id: str, guest_id: str, since: int) -> list[Event]:
        steps = self.steps(table_id, guest_id, since)
        names = self.names_in(steps)
        return [event_of(step, guest_id, names) for step in steps]

    def names_in(self, steps: Sequence[Step]) -> dict[str, str]:
        everyone = {guest for step in steps for guest in step.table.known}
        return self.guests.names(everyone) if everyone else {}

    def request(self, table_id: str, guest_id: str, decide: Decide) -> TableView:
        return self.view(self.tables.request(table_id, guest_id, decide), guest_id)

    def once(self, guest_id: str, key: RequestKey | None, work: Callable[[], Reply]) -> Reply:
        return once(self.database, guest_id, key, work)

    def practise(self, guest_id: str, hand: Hand, seat: int) -> TableView:
        """A table of one hand, which goes on from this point."""
        self.limits.tables.spend(guest_id)
        self.make_room(guest_id, name=None)
        bots, length = self.guests.profile(guest_id).bots, Length("hands", 1)
        players = dealing.seated_alone(guest_id, hand.rules.seats, seat)
        entries = dealing.set_hand(PRACTICE, hand, length, players, bots)
        return self.view(self.tables.open(guest_id, *entries), guest_id)

    async def progress(self, guest_id: str | None) -> Progress:
        """It also sets about grading the hands that have no grades yet."""
        own = guest_id or ""

        def read() -> tuple[list[StoredHand], Progress]:
            hands, puzzles = worth_grading(self.past.stored(own, LATEST)), self.puzzles
            days = self.daily.days.tries(own)
            return hands, progress_of(hands, days, puzzles.tries(own), puzzles.rating_of(own))

        hands, progress = await self.slow_lane.run(read)
        self.grader.see_to(own, hands)
        return progress

    def make_room(self, guest_id: str, name: str | None) -> None:
        """For a guest who is about to sit at one more table, perhaps under a new name."""
        check_room_for_a_table(self.tables.seats, guest_id)
        if name is not None:
            self.guests.update(guest_id, ProfileChanges(name=name))


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.state.services
    return services


Running = Annotated[Services, Depends(_services)]


async def guest_of(connection: HTTPConnection, services: Services) -> str | None:
    if not cookies.offered(connection):
        return None
    recognise = partial(cookies.recognise, connection, services.guests)
    return await services.database.read_briefly(recognise)


async def _caller(request: Request, response: Response, services: Running) -> str | None:
    guest_id = await guest_of(request, services)
    if guest_id and (token := cookies.own_token(request)):
        cookies.set_cookie(request, response, token)
        if request.scope["path"].endswith("/actions"):
            services.limits.moves.spend(guest_id)
        elif request.method != "GET":
            services.limits.changes.spend(guest_id)
    return guest_id


Caller = Annotated[str | None, Depends(_caller)]


async def _known(caller: Caller) -> str:
    if caller is None:
        raise NoSuchTable
    return caller


AtTable = Annotated[str, Depends(_known)]
"""The caller of a table's route. Someone with no cookie is at no table."""


async def _key_of(
    request: Request, idempotency_key: Annotated[str | None, Header(max_length=255)] = None
) -> RequestKey | None:
    if not idempotency_key:
        return None
    body = json.dumps(await request.json(), sort_keys=True)
    return RequestKey(f"{request.scope['path']} {idempotency_key}", body)


Key = Annotated[RequestKey | None, Depends(_key_of)]
"""What tells a request that is sent again from a new one, if the caller gave it."""


async def enrol(request: Request, response: Response, services: Services) -> str:
    """Makes a guest of a first-time caller. Routes do this only once the request proves valid."""
    services.limits.guests.spend(address_of(request))
    guest = await asyncio.to_thread(services.guests.create)
    cookies.set_cookie(request, response, guest.token)
    return guest.id


def address_of(request: Request) -> str:
    return network_of(request.client.host if request.client else "")
