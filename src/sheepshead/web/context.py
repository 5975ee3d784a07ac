"""What routes depend on: the running services, and who is asking."""

import asyncio
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request, Response
from starlette.requests import HTTPConnection

from sheepshead.coach.desk import Desk
from sheepshead.guests.directory import Directory
from sheepshead.history.past import Past
from sheepshead.tables.driver import Driver
from sheepshead.tables.models import Event, TableView
from sheepshead.tables.service import Tables, seat_of
from sheepshead.tables.state import Table
from sheepshead.tables.views import event_of, table_view
from sheepshead.web.limits import Limits

COOKIE = "sheepshead"
COOKIE_SECONDS = 400 * 24 * 60 * 60


@dataclass
class Services:
    guests: Directory
    driver: Driver
    past: Past
    desk: Desk
    limits: Limits = field(default_factory=Limits)

    @property
    def tables(self) -> Tables:
        return self.driver.tables

    def view(self, table: Table, guest_id: str | None) -> TableView:
        return table_view(table, seat_of(table, guest_id), self._names(table))

    def events(self, table_id: str, guest_id: str | None, since: int) -> list[Event]:
        steps = self.tables.steps_after(table_id, since)
        names = self._names(*(table for _, table in steps)) if steps else {}
        return [
            event_of(entry, table_view(table, seat_of(table, guest_id), names))
            for entry, table in steps
        ]

    def _names(self, *tables: Table) -> dict[str, str]:
        return self.guests.names({guest for table in tables for guest in table.players if guest})


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.state.services
    return services


Running = Annotated[Services, Depends(_services)]


async def guest_of(connection: HTTPConnection, services: Services) -> str | None:
    token = connection.cookies.get(COOKIE)
    return await asyncio.to_thread(services.guests.find, token) if token else None


async def _caller(request: Request, response: Response, services: Running) -> str | None:
    guest_id = await guest_of(request, services)
    if guest_id:
        _set_cookie(request, response, request.cookies[COOKIE])
        if request.method != "GET":
            services.limits.writes.spend(guest_id)
    return guest_id


Caller = Annotated[str | None, Depends(_caller)]


async def enrol(request: Request, response: Response, services: Services) -> str:
    """Makes a guest of a first-time caller. Routes do this only once the request proves valid."""
    services.limits.guests.spend(address_of(request))
    guest = await asyncio.to_thread(services.guests.create)
    _set_cookie(request, response, guest.token)
    return guest.id


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def _set_cookie(request: Request, response: Response, token: str) -> None:
    secure = request.url.scheme == "https"
    response.set_cookie(COOKIE, token, COOKIE_SECONDS, secure=secure, httponly=True, samesite="lax")
