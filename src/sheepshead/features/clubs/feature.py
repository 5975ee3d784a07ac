"""What the server needs to know of clubs."""

from typing import Any

from sheepshead.features.clubs import from_tables, pages, routes, schema
from sheepshead.features.clubs.club import Club
from sheepshead.features.clubs.places import Places
from sheepshead.features.clubs.seasons import Seasons
from sheepshead.features.clubs.service import Clubs
from sheepshead.server.feature import Feature
from sheepshead.server.guests.kept import Kept, Stores


def _download(stores: Stores, guest_id: str) -> dict[str, object]:
    clubs, seasons = Clubs(stores.database), Seasons(stores.database)
    return {
        "clubs": clubs.names_for(guest_id),
        "memberships": (_membership(seasons, one, guest_id) for one in clubs.ever_joined(guest_id)),
        "shut_out_of": Places(stores.database).shut_out_of(guest_id),
    }


def _membership(seasons: Seasons, club: Club, guest_id: str) -> dict[str, Any]:
    """Also of a club that the guest has left, since it still holds these."""
    record = club.record_of(guest_id)
    member = club.owners[record.id] if record else None
    standings = seasons.own(club, member) if member else {}
    return {
        "club": club.name,
        "name": record and record.name,
        "member": bool(record and record.active),
        "standings": [
            {"season": season["name"], **standings[season["number"]]}
            for season in reversed(seasons.all(club))
            if season["number"] in standings
        ],
    }


FEATURE = Feature(
    routers=[routes.router, pages.router],
    hears=from_tables.hear,
    keeps=Kept(
        tables=[schema.members, schema.old_phones],
        not_worth_keeping=[schema.old_phones],
        merge=lambda stores, old, new: Clubs(stores.database).merge(old, new),
        shuts_out=lambda stores, one, other: Places(stores.database).is_shut_out(one, other),
        erase=lambda stores, guest_id: Clubs(stores.database).erase(guest_id),
        download=_download,
    ),
)
