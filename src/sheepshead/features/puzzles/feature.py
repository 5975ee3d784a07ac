"""What the server needs to know of the puzzles."""

from sheepshead.features.puzzles import routes, schema
from sheepshead.features.puzzles.service import Puzzles
from sheepshead.server.feature import Feature
from sheepshead.server.guests.kept import Kept, Stores


def _download(stores: Stores, guest_id: str) -> dict[str, object]:
    return {"puzzles": (each._asdict() for each in Puzzles(stores.database).tries(guest_id))}


FEATURE = Feature(
    routers=[routes.router],
    keeps=Kept(
        tables=[schema.solvers, schema.puzzle_tries],
        not_worth_keeping=[schema.solvers],
        merge=lambda stores, old, new: Puzzles(stores.database).merge(old, new),
        download=_download,
    ),
)
