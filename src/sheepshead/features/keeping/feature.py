"""What the server needs to know of passkeys and codes."""

import asyncio
from contextlib import nullcontext

from sheepshead.features.keeping import offers, pages, routes, schema
from sheepshead.features.keeping.codes import Codes, WrongCodes
from sheepshead.features.keeping.passkeys import Passkeys
from sheepshead.server.feature import Feature
from sheepshead.server.guests.kept import Kept, Stores


def _download(stores: Stores, guest_id: str) -> dict[str, object]:
    """Codes are left out. A download may be handed round, and a short code's hash gives it away."""
    return {
        "passkeys": Passkeys(stores.database).of(guest_id),
        "keeping_offered_at": offers.offered_at(stores.database, guest_id),
    }


_PASSING = [schema.challenges, schema.codes, schema.keep_offers]

FEATURE = Feature(
    routers=[routes.router, pages.router],
    runs=lambda _: nullcontext({"wrong_codes": WrongCodes(asyncio.get_running_loop().time)}),
    keeps=Kept(
        tables=[schema.passkeys, *_PASSING],
        not_worth_keeping=_PASSING,
        sign_out=lambda stores, guest_id, cookie: Codes(stores.database).cancel(guest_id, cookie),
        download=_download,
    ),
)
