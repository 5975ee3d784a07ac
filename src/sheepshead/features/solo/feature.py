"""What the server needs to know of solo games."""

from sheepshead.features.solo import pages, routes
from sheepshead.server.feature import Feature

FEATURE = Feature(routers=[routes.router, pages.router])
