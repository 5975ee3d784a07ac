"""What the server needs to know of the lessons."""

from sheepshead.features.learn import routes
from sheepshead.server.feature import Feature

FEATURE = Feature(routers=[routes.router])
