"""What the server needs to know of score pads."""

from sheepshead.features.clubs.service import Clubs
from sheepshead.features.pads import pages, routes, schema
from sheepshead.features.pads.for_clubs import offered_to_clubs
from sheepshead.features.pads.service import Pads
from sheepshead.features.pads.views import pad_view
from sheepshead.server.feature import Feature
from sheepshead.server.guests.kept import Kept, Stores


def _erase(stores: Stores, guest_id: str) -> None:
    name, clubs = stores.guests.profile(guest_id).name, Clubs(stores.database).ever_joined(guest_id)
    Pads(stores.database).erase(guest_id, name, clubs)


def _download(stores: Stores, guest_id: str) -> dict[str, object]:
    return {"pads": (pad_view(pad, None) for pad in Pads(stores.database).kept_by(guest_id))}


FEATURE = Feature(
    routers=[routes.router, pages.router],
    kept_pages=pages.kept_pages,
    runs=offered_to_clubs,
    keeps=Kept(
        tables=[schema.pad_keepers],
        before_erasing=lambda stores, guest_id: Pads(stores.database).delete_private(guest_id),
        erase=_erase,
        download=_download,
    ),
)
