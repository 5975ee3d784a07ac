"""What the server needs to know of the lessons."""

from sheepshead.features.learn import kept, routes
from sheepshead.server.feature import Feature

FEATURE = Feature(routers=[routes.router], kept_pages=lambda _: kept.kept_pages())
