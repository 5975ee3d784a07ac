"""What the server needs to know of card nights."""

from collections.abc import Iterator
from contextlib import contextmanager

from sheepshead.features.card_nights import pages, routes, schema
from sheepshead.features.card_nights.schedule import Schedule
from sheepshead.features.clubs.planned_nights import STARTED_AS, PlannedNights
from sheepshead.server.feature import Feature
from sheepshead.server.guests.kept import Kept
from sheepshead.server.services import Services


@contextmanager
def _offered_to_clubs(services: Services) -> Iterator[dict[str, PlannedNights]]:
    yield {STARTED_AS: Schedule(services.database)}


FEATURE = Feature(
    routers=[routes.router, pages.router],
    runs=_offered_to_clubs,
    keeps=Kept(
        tables=[schema.calendar_keys],
        download=lambda stores, guest_id: Schedule(stores.database).kept_for(guest_id),
    ),
)
