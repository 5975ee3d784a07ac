"""What the server needs to know of playing with no signal."""

from sheepshead.features.offline import site_routes
from sheepshead.server.feature import Feature

FEATURE = Feature(routers=[site_routes.router], runs=site_routes.keeping_the_site)
