"""What the server needs to know of the privacy page."""

from sheepshead.features.privacy import erased, pages, routes
from sheepshead.server.feature import Feature
from sheepshead.server.guests.kept import Kept

FEATURE = Feature(
    routers=[pages.router, routes.router],
    keeps=Kept(erase=erased.note_erasing),
    clears=erased.clear_expired,
)
