"""What the server needs to know of tables of friends."""

from sheepshead.features.friends import opening_routes, routes
from sheepshead.server.feature import Feature

FEATURE = Feature(routers=[routes.router, opening_routes.router])
