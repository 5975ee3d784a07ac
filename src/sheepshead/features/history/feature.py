"""What the server needs to know of a guest's past hands."""

from collections.abc import Iterator
from contextlib import contextmanager

from sheepshead.features.history import pages, routes, schema
from sheepshead.features.history.graded_hands import Grader
from sheepshead.features.history.past_hands import past_hands_in
from sheepshead.features.history.results import Results
from sheepshead.server.feature import Feature
from sheepshead.server.guests.kept import Kept, Stores
from sheepshead.server.services import Services


@contextmanager
def _running(services: Services) -> Iterator[dict[str, Grader]]:
    grader = Grader(services.coach, Results(services.database))
    yield {"grader": grader}
    grader.stop()


def _download(stores: Stores, guest_id: str) -> dict[str, object]:
    past = past_hands_in(stores)
    return {"records": past.records(guest_id), "grades": past.grades(guest_id)}


FEATURE = Feature(
    routers=[routes.router, pages.router],
    runs=_running,
    keeps=Kept(
        tables=[schema.results],
        before_merging=lambda stores, guest_id: past_hands_in(stores).catch_up(guest_id),
        download=_download,
    ),
)
