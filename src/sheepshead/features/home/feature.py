"""What the server needs to know of Home."""

from sheepshead.features.home import pages
from sheepshead.server.feature import Feature

FEATURE = Feature(routers=[pages.router])
