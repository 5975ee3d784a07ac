"""What the server needs to know of the page called You."""

from sheepshead.features.you import pages
from sheepshead.server.feature import Feature

FEATURE = Feature(routers=[pages.router])
