"""What the server needs to know of the privacy page."""

from sheepshead.features.privacy import pages
from sheepshead.server.feature import Feature

FEATURE = Feature(routers=[pages.router])
