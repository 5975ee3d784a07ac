"""What the server needs to know of tables of friends."""

from sheepshead.features.friends import routes
from sheepshead.server.feature import Feature

FEATURE = Feature(routers=[routes.router])
