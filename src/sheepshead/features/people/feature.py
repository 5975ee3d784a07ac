"""What the server needs to know of the page called People."""

from sheepshead.features.people import pages
from sheepshead.server.feature import Feature

FEATURE = Feature(routers=[pages.router])
