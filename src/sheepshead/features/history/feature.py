"""What the server needs to know of a guest's past hands."""

from sheepshead.features.history import grading, pages, routes, schema
from sheepshead.features.history.past_hands import past_hands_in
from sheepshead.server.feature import Feature
from sheepshead.server.guests.kept import Kept, Stores


def _download(stores: Stores, guest_id: str) -> dict[str, object]:
    past = past_hands_in(stores)
    return {
        "records": past.records(guest_id),
        "grades": [
            {"finished_at": hand.finished_at, "decisions": hand.grades}
            for hand in past.stored(guest_id, None)
            if hand.grades
        ],
    }


FEATURE = Feature(
    routers=[routes.router, pages.router],
    runs=grading.running,
    keeps=Kept(
        tables=[schema.results],
        before_merging=lambda stores, guest_id: past_hands_in(stores).catch_up(guest_id),
        download=_download,
    ),
)
