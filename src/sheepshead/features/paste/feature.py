"""What the server needs to know of the place to paste a link."""

from sheepshead.features.paste import pages
from sheepshead.server.feature import Feature

FEATURE = Feature(routers=[pages.router])
