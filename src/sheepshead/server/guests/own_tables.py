"""A guest's places at tables."""

from functools import partial

from sheepshead.game.commands import seating
from sheepshead.game.views.table_view import table_view
from sheepshead.server.guests.kept import Kept, Stores
from sheepshead.server.store import schema


def _all_of(stores: Stores, guest_id: str) -> list[str]:
    seats = stores.tables.seats
    return sorted({*seats.tables_of(guest_id, practice=True), *seats.shared_by(guest_id)})


def _load(stores: Stores, guest_id: str) -> None:
    for table_id in _all_of(stores, guest_id):
        stores.tables.load(table_id)


def _merge(stores: Stores, old: str, new: str) -> None:
    for table_id in _all_of(stores, old):
        stores.tables.change(table_id, partial(seating.merge, old=old, new=new), new)


def _erase(stores: Stores, guest_id: str) -> None:
    """Friends keep the hands that they shared, with no name on them."""
    for table_id in stores.tables.seats.shared_by(guest_id):
        stores.tables.change(table_id, partial(seating.leave, guest_id=guest_id), guest_id)
    stores.tables.seats.delete_tables_of_one(guest_id)


def _download(stores: Stores, guest_id: str) -> dict[str, object]:
    tables = map(stores.tables.load, stores.tables.seats.tables_of(guest_id))
    return {"games": [table_view(one, guest_id, stores.guests.names(one.known)) for one in tables]}


OWN_TABLES = Kept(
    tables=[schema.seats], before_merging=_load, merge=_merge, erase=_erase, download=_download
)
