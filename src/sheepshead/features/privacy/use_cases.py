"""How long this server keeps things, from the settings and constants that decide it."""

from typing import NamedTuple

from sheepshead.features.talk.service import KEPT_DAYS
from sheepshead.server.guests.cookies import COOKIE_SECONDS
from sheepshead.server.services import Services
from sheepshead.server.store.upkeep import DAY, UNUSED_DAYS


class Keeping(NamedTuple):
    game_days: int | None
    """None if games are kept for good."""
    unused_days: int
    talk_days: int
    cookie_days: int
    backup_days: int
    """0 if the server makes no backups of its own."""
    contact: str


def keeping(services: Services) -> Keeping:
    options = services.options
    return Keeping(
        game_days=options.keep_days,
        unused_days=UNUSED_DAYS,
        talk_days=KEPT_DAYS,
        cookie_days=COOKIE_SECONDS // DAY,
        backup_days=options.keep_backups if services.database.backups else 0,
        contact=options.contact,
    )
