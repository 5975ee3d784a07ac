"""What the server needs to know of the daily deals."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sheepshead.features.daily import from_tables, routes, schema
from sheepshead.features.daily.days import Days, Try
from sheepshead.features.daily.making import DayMaker
from sheepshead.features.daily.service import daily_in
from sheepshead.server.context import Services
from sheepshead.server.feature import Feature
from sheepshead.server.guests.kept import Kept, Stores


@contextmanager
def _running(services: Services) -> Iterator[dict[str, DayMaker]]:
    yield {"day_maker": DayMaker(Days(services.database), services.coach.reviewer)}


def _download(stores: Stores, guest_id: str) -> dict[str, object]:
    return {"daily": [_as_told(each) for each in Days(stores.database).tries(guest_id)]}


def _as_told(one: Try) -> dict[str, Any]:
    """Par is a secret until the try is finished."""
    return {**one._asdict(), "par": None if one.score is None else one.par}


FEATURE = Feature(
    routers=[routes.router],
    hears=from_tables.hear,
    runs=_running,
    keeps=Kept(
        tables=[schema.day_tries],
        merge=lambda stores, old, new: daily_in(stores).merge(old, new),
        erase=lambda stores, guest_id: daily_in(stores).erase(guest_id),
        download=_download,
    ),
)
