"""What the server needs to know of the daily deals."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from sheepshead.features.clubs.daily_deals import STARTED_AS
from sheepshead.features.daily import answers, from_tables, pages, routes, schema
from sheepshead.features.daily.day_maker import DayMaker
from sheepshead.features.daily.days import Days, Try
from sheepshead.features.daily.for_clubs import ClubTries
from sheepshead.features.daily.service import daily_in
from sheepshead.game.model.kinds import DAILY, DAILY_PRACTICE
from sheepshead.server.feature import Feature
from sheepshead.server.guests.kept import Kept, Stores
from sheepshead.server.services import Services


@contextmanager
def running(
    services: Services, ahead: bool = True, par_effort: float = 1.0
) -> Iterator[dict[str, object]]:
    """A test may have no day made `ahead`, and a par that searches less."""
    maker = DayMaker(services.database, services.jobs, par_effort)
    with ExitStack() as stack:
        if ahead:
            stack.callback(asyncio.create_task(maker.keep_ahead()).cancel)
        yield {"day_maker": maker, STARTED_AS: ClubTries(services.database)}


def _download(stores: Stores, guest_id: str) -> dict[str, object]:
    return {"daily": map(_as_told, Days(stores.database).tries(guest_id))}


def _as_told(one: Try) -> dict[str, Any]:
    """Par is a secret until the try is finished."""
    return {**one._asdict(), "par": None if one.score is None else one.par}


FEATURE = Feature(
    routers=[routes.router, pages.router],
    hears=from_tables.hear,
    bots=dict.fromkeys((DAILY, DAILY_PRACTICE), answers.answer),
    runs=running,
    keeps=Kept(
        tables=[schema.day_tries],
        merge=lambda stores, old, new: daily_in(stores).merge(old, new),
        erase=lambda stores, guest_id: daily_in(stores).erase(guest_id),
        download=_download,
    ),
)
