"""The people at a table of friends, other than who holds which cards."""

import secrets
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Literal, Self, TypeAlias

from sheepshead.tables.model.presence import Presence, but

MAX_WATCHERS = 20
MAX_REMOVED = 20
"""The table remembers this many of the latest."""

Phrase: TypeAlias = Literal["hello", "luck", "moment", "back", "played", "thanks", "ouch", "game"]
PHRASES: dict[Phrase, str] = {
    "hello": "Hello!",
    "luck": "Good luck, all!",
    "moment": "Back in a moment",
    "back": "I’m back",
    "played": "Well played!",
    "thanks": "Thanks!",
    "ouch": "Ouch!",
    "game": "Good game!",
}
BETWEEN_HANDS_ONLY: tuple[Phrase, ...] = ("played", "thanks", "ouch", "game")
"""Said in a hand, these would tell whose side the speaker is on."""


@dataclass(frozen=True, kw_only=True)
class FriendGroup(Presence):
    """A table that is not shared has an empty one."""

    invite: str = ""
    club: str | None = None
    """Its members may sit with no invitation, and their hands count there."""
    coming: dict[str, int] = field(default_factory=dict)
    """Latecomers, each with the bot's seat that it takes at the next deal."""
    watchers: list[str] = field(default_factory=list)
    arrivals: list[str] = field(default_factory=list)
    """Everyone here, in the order that they came."""
    removed: dict[str, str] = field(default_factory=dict)
    """Those whom the host removed, each with the invitation that no longer admits them."""

    def without(self, guest_id: str) -> Self:
        return replace(
            super().without(guest_id),
            coming={other: seat for other, seat in self.coming.items() if other != guest_id},
            watchers=but(guest_id, self.watchers),
            arrivals=but(guest_id, self.arrivals),
        )

    def joined_by(self, guest_id: str) -> Self:
        removed = {other: invite for other, invite in self.removed.items() if other != guest_id}
        arrivals = list(dict.fromkeys([*self.arrivals, guest_id]))
        return replace(self.without(guest_id), arrivals=arrivals, removed=removed)

    def barring(self, guest_id: str) -> Self:
        removed = [*self.removed.items(), (guest_id, self.invite)]
        return replace(self, removed=dict(removed[-MAX_REMOVED:]))


def new_invite() -> str:
    return secrets.token_hex(10)


def key_of(table_id: str, guest_id: str) -> str:
    """How the others at one table refer to a guest."""
    return sha256(f"{table_id} {guest_id}".encode()).hexdigest()[:12]
