"""What the server needs to know of clubs' past scores."""

from collections import Counter
from contextlib import nullcontext

from sheepshead.features.past_scores import pages, routes
from sheepshead.features.past_scores.service import erase
from sheepshead.features.past_scores.use_cases import UNDER_WAY
from sheepshead.server.feature import Feature
from sheepshead.server.guests.kept import Kept

FEATURE = Feature(
    routers=[routes.router, pages.router],
    runs=lambda _: nullcontext({UNDER_WAY: Counter()}),
    keeps=Kept(erase=lambda stores, guest_id: erase(stores.database, guest_id)),
)
