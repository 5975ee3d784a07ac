"""What the server needs to know of reviews."""

from contextlib import nullcontext

from sheepshead.features.reviews import pages, routes
from sheepshead.features.reviews.importing import Importer
from sheepshead.server.feature import Feature

FEATURE = Feature(
    routers=[routes.router, pages.router],
    runs=lambda services: nullcontext({"importer": Importer(services.jobs)}),
)
