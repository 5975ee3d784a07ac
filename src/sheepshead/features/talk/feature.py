"""What the server needs to know of talk."""

from contextlib import nullcontext

from sqlalchemy import select

from sheepshead.features.talk import muting, routes, schema, service
from sheepshead.features.talk.calls import TableCalls
from sheepshead.server.calls import STARTED_AS
from sheepshead.server.feature import Feature
from sheepshead.server.guests.kept import Kept, Stores

_TABLES = [schema.lines, schema.calls, schema.cutoffs, schema.mutes]
_OWN_WORDS = Kept(tables=[schema.lines, schema.calls])


def _tell_open_pages(stores: Stores, guest_id: str) -> None:
    """Wherever the guest's words are shown."""
    said, held = (select(t.c.table_id).where(t.c.guest_id == guest_id) for t in _OWN_WORDS.tables)
    with stores.database.reading() as connection:
        table_ids = connection.scalars(said.union(held)).all()
    stores.tables.bell.ring(table_ids)


def _erase(stores: Stores, guest_id: str) -> None:
    muting.erase(stores.database, guest_id)
    _tell_open_pages(stores, guest_id)


def _download(stores: Stores, guest_id: str) -> dict[str, object]:
    """Of muting, only a count: it tells nobody's name, nor who has muted the guest."""
    muted = len(muting.muted_by(stores.database, guest_id))
    return {**_OWN_WORDS.sections(stores, guest_id), "people_muted": muted}


FEATURE = Feature(
    routers=[routes.router],
    runs=lambda services: nullcontext({STARTED_AS: TableCalls(services)}),
    hears=service.keep_from_strangers,
    clears=service.clear_old,
    keeps=Kept(
        tables=_TABLES,
        not_worth_keeping=_TABLES,
        merge=lambda stores, old, _: _tell_open_pages(stores, old),
        erase=_erase,
        download=_download,
    ),
)
