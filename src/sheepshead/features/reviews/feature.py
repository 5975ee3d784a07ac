"""What the server needs to know of reviews."""

from sheepshead.features.reviews import pages, routes
from sheepshead.server.feature import Feature

FEATURE = Feature(routers=[routes.router, pages.router])
