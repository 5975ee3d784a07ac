"""What the server needs to know of card nights."""

from sheepshead.features.card_nights import routes, schema
from sheepshead.features.card_nights.schedule import Schedule
from sheepshead.server.feature import Feature
from sheepshead.server.guests.kept import Kept

FEATURE = Feature(
    routers=[routes.router],
    keeps=Kept(
        tables=[schema.calendar_keys],
        download=lambda stores, guest_id: Schedule(stores.database).kept_for(guest_id),
    ),
)
