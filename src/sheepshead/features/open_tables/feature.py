"""What the server needs to know of open tables."""

import asyncio
from contextlib import AbstractContextManager, nullcontext

from sheepshead.features.open_tables import index, merging, routes, schema
from sheepshead.features.open_tables.bars import Bars
from sheepshead.features.open_tables.blocks import Blocks
from sheepshead.features.open_tables.door import Door
from sheepshead.server.feature import Feature
from sheepshead.server.guests.kept import Kept, Stores
from sheepshead.server.services import Services


def _running(services: Services) -> AbstractContextManager[dict[str, object]]:
    services.guests.after_renaming.append(Door(services).send_away_if_barred)
    return nullcontext({"door": asyncio.Lock()})


def _download(stores: Stores, guest_id: str) -> dict[str, object]:
    """Who has blocked the guest is those people's own secret."""
    return {
        "blocks": Blocks(stores.database).of(guest_id),
        "barred_from_open_tables": Bars(stores.database).has_guest(guest_id),
    }


FEATURE = Feature(
    routers=[routes.router],
    hears=index.hear,
    runs=_running,
    keeps=Kept(
        tables=[schema.open_seats, schema.blocks, schema.barred_guests],
        not_worth_keeping=[schema.open_seats],
        merge=merging.merge,
        download=_download,
    ),
)
