"""The people at a table of friends, other than who holds which cards."""

from dataclasses import dataclass, field, replace
from hashlib import sha256
from random import Random
from typing import NamedTuple, Self

from sheepshead.game.model.chairs import Chair
from sheepshead.game.model.presence import Presence, all_but, others_than

MAX_WATCHERS = 20
MAX_GONE = 20
"""The table remembers this many of those who were removed, and of those who left."""


class OwnTable(NamedTuple):
    """A private table, for those who agreed to keep another."""

    id: str
    invite: str


@dataclass(frozen=True, kw_only=True)
class FriendGroup(Presence):
    """A table that is not shared has an empty one."""

    invite: str = ""
    counts_for: str | None = None
    """The id of the club, if any, in whose standings the hands count."""
    coming: dict[str, Chair] = field(default_factory=dict)
    """Those who take a bot's seat at the next deal, each with that seat. They are latecomers, but
    for someone who was dealt in on a new device and goes back to the old seat."""
    watchers: list[str] = field(default_factory=list)
    arrivals: list[str] = field(default_factory=list)
    """Everyone here, in the order that they came."""
    removed: dict[str, str] = field(default_factory=dict)
    """Those whom the host removed, each with the invitation that no longer admits them."""
    left: list[str] = field(default_factory=list)
    """Players who have left or been removed, and may come back on another device."""
    open: bool = False
    """Anyone may sit down."""
    opened_at: float = 0.0
    """No absence from before this time costs anyone a seat."""
    freed: list[str] = field(default_factory=list)
    """Those who lost their seats by staying away."""
    parting: list[str] = field(default_factory=list)
    """Those who leave before the next deal."""
    keeping: dict[str, list[str]] = field(default_factory=dict)
    """Those who would keep the table, in order, each with who was here when they said so."""
    own_tables: dict[str, OwnTable] = field(default_factory=dict)
    """By guest, where those who agreed have begun to move."""
    asked_to_club: list[str] = field(default_factory=list)
    """Those who were seated when the table was made a club, and have yet to join it."""

    @property
    def has_strangers(self) -> bool:
        return bool(self.strangers)

    @property
    def runs_itself(self) -> bool:
        """Whether it is open, or a stranger is still here. It then has a clock."""
        return self.open or self.has_strangers

    def may_move(self, guest_id: str) -> bool:
        """Whether the guest has agreed with someone on a table of their own."""
        return guest_id in self.own_tables or (guest_id in self.keeping and len(self.keeping) > 1)

    def not_keeping(self, guest_id: str) -> Self:
        return replace(self, keeping=all_but(guest_id, self.keeping))

    def freeing(self, guest_id: str) -> Self:
        """Notes why the guest is about to lose the seat."""
        return replace(self, freed=[*self.freed, guest_id][-MAX_GONE:])

    def without(self, guest_id: str) -> Self:
        """Forgets the guest's place and presence. Who is host does not change."""
        return replace(
            super().without(guest_id),
            coming=all_but(guest_id, self.coming),
            keeping=all_but(guest_id, self.keeping),
            parting=others_than(guest_id, self.parting),
            asked_to_club=others_than(guest_id, self.asked_to_club),
            watchers=others_than(guest_id, self.watchers),
            arrivals=others_than(guest_id, self.arrivals),
        )

    def joined_by(self, guest_id: str) -> Self:
        """The guest is here, with no place yet, and no longer counts as removed or gone."""
        return replace(
            self.without(guest_id),
            arrivals=list(dict.fromkeys([*self.arrivals, guest_id])),
            removed=all_but(guest_id, self.removed),
            left=others_than(guest_id, self.left),
            freed=others_than(guest_id, self.freed),
            own_tables=all_but(guest_id, self.own_tables),
        )

    def expecting(self, guest_id: str, chair: Chair) -> Self:
        """The guest stops watching, and takes this chair at the next deal."""
        coming = self.coming | {guest_id: chair}
        return replace(self, coming=coming, watchers=others_than(guest_id, self.watchers))

    def remembering(self, guest_id: str) -> Self:
        """Notes that this player has left, and may come back on another device."""
        return replace(self, left=[*self.left, guest_id][-MAX_GONE:])

    def become_one(self, old: str, new: str) -> Self:
        """The old guest is gone. The new one has its claim to be host, and its place in the order
        of arrival if that is earlier, which decides who keeps a name. It is a stranger unless one
        of the two is here by invitation."""
        here = {old, new}.intersection(self.arrivals)
        is_stranger = bool(here) and here.issubset(self.strangers)
        strangers = [guest for guest in self.strangers if guest not in here] + [new] * is_stranger
        arrivals = dict.fromkeys(new if guest == old else guest for guest in self.arrivals)
        left = dict.fromkeys(new if guest == old else guest for guest in self.left)
        return replace(
            self.without(old).handed_on(old, new),
            arrivals=list(arrivals),
            left=[guest for guest in left if guest not in arrivals],
            strangers=strangers,
            parting=list(dict.fromkeys(new if guest == old else guest for guest in self.parting)),
        )

    def barring(self, guest_id: str) -> Self:
        """The present invitation no longer admits this guest."""
        removed = [*self.removed.items(), (guest_id, self.invite)]
        return replace(self, removed=dict(removed[-MAX_GONE:]))


def new_invite(rng: Random) -> str:
    return rng.randbytes(10).hex()


def key_of(table_id: str, guest_id: str) -> str:
    """How the others at one table refer to a guest."""
    return sha256(f"{table_id} {guest_id}".encode()).hexdigest()[:12]
