"""What the server needs to know of playing with no signal."""

from sheepshead.features.offline import (
    device_pages,
    download_routes,
    schema,
    site_routes,
    upload_routes,
)
from sheepshead.features.offline.release import release_in
from sheepshead.server.feature import Feature
from sheepshead.server.guests.kept import Kept
from sheepshead.server.kept_pages import KeptPage
from sheepshead.server.services import Services


def _kept_pages(services: Services) -> list[KeptPage]:
    offer = KeptPage("/offline", "offline.html", {"release": release_in(services.options.runtime)})
    return [offer, *device_pages.KEPT]


FEATURE = Feature(
    routers=[site_routes.router, download_routes.router, upload_routes.router, device_pages.router],
    runs=site_routes.keeping_the_site,
    kept_pages=_kept_pages,
    keeps=Kept(tables=[schema.device_marks]),
)
