"""What a club's page asks of its card nights. They are built on clubs, so they answer."""

from collections.abc import Mapping
from typing import Protocol

from sheepshead.features.clubs.club import Club

STARTED_AS = "card_nights"
"""The name under which `Services.started` has the `PlannedNights`."""


class PlannedNights(Protocol):
    def of_club(self, club: Club, guest_id: str | None) -> Mapping[str, object]:
        """What the macros of `club-nights.html` draw."""
