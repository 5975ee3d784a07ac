"""What the server needs to know of playing with no signal."""

from sheepshead.server.feature import Feature

FEATURE = Feature(routers=[])
