"""Who is there at a table of friends, who hosts, and how long the table waits. It is a pure value:
the people and the time are given to it."""

from collections.abc import Collection, Set
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from sheepshead.game.model.waiting import SKEW_SECONDS, has_waited

Value = TypeVar("Value")

DEFAULT_GRACE, MIN_GRACE, MAX_GRACE = 60, 5, 3600
LOBBY_SECONDS = 180
"""The least grace before the start, when people leave the page to send the link."""
READY_SECONDS = 30
"""From the first player's being ready to the next deal."""


@dataclass(frozen=True, kw_only=True)
class Presence:
    """It holds guests' ids, and is stored as JSON. Nothing changes its lists in place."""

    host: str | None = None
    owner: str | None = None
    """Set while another is host in this guest's place."""
    grace: int = DEFAULT_GRACE
    """The seconds for which the table waits for someone who is away."""
    away: dict[str, float] = field(default_factory=dict)
    """Each with the time at which its grace began."""
    overdue: list[str] = field(default_factory=list)
    """Away beyond their grace. A bot plays for them until they are present."""
    idle: list[str] = field(default_factory=list)
    """They kept the table waiting. A bot plays for them until they say so."""
    idle_since: dict[str, float] = field(default_factory=dict)
    ready: list[str] = field(default_factory=list)
    deal_at: float | None = None
    strangers: list[str] = field(default_factory=list)
    """Those here who came in with no invitation. None of them is ever host."""

    @property
    def rightful_host(self) -> str | None:
        return self.owner or self.host

    def has_stand_in(self, guest_id: str) -> bool:
        """Whether a bot is playing this guest's cards. Such a bot is called a stand-in."""
        return guest_id in self.overdue or guest_id in self.idle

    def is_attentive(self, guest_id: str) -> bool:
        """Whether the guest is here, and has not been hurried since last acting."""
        return guest_id not in self.away and guest_id not in self.idle

    def at(self, now: float, members: Collection[str], present: Set[str], started: bool) -> Self:
        """The same people at this time, given who is present: those missing are away, and overdue
        once their grace is spent. Another hosts while a bot plays for the host."""
        absent = [guest for guest in members if guest not in present]
        if len(absent) == len(members):
            return self.paused_for(members, now)
        # If nobody has stayed throughout, nobody was kept waiting, and the grace starts afresh.
        stayed = any(guest in present and guest not in self.away for guest in members)
        before = self if stayed else replace(self.paused_for(members, now), away={})
        # So does one that began in the future, before the clock was set back.
        since = {guest: began for guest, began in before.away.items() if began < now + SKEW_SECONDS}
        away = {guest: since.get(guest, now) for guest in absent}
        grace = self.grace if started else max(self.grace, LOBBY_SECONDS)
        overdue = [guest for guest in absent if now >= away[guest] + grace]
        return replace(before, away=away, overdue=overdue)._with_an_able_host(members)

    def paused_for(self, members: Collection[str], now: float) -> Self:
        """Everyone is away. Nothing is left due, so that whoever comes first sets nothing off."""
        away = {guest: self.away.get(guest, now) for guest in members}
        return replace(self, away=away, overdue=[], idle=[], idle_since={}, ready=[], deal_at=None)

    def hurried(self, guest_id: str, now: float) -> Self:
        """A bot plays for this guest, who is present, until `back`."""
        return replace(
            self, idle=[*self.idle, guest_id], idle_since=self.idle_since | {guest_id: now}
        )

    def back(self, guest_id: str) -> Self:
        idle_since = all_but(guest_id, self.idle_since)
        return replace(self, idle=others_than(guest_id, self.idle), idle_since=idle_since)

    def made_ready(self, guest_id: str, now: float) -> Self:
        """The guest wants the next deal. The first to say so starts the wait for the rest."""
        deal_at = self.deal_at if self.ready else now + READY_SECONDS
        return replace(self.back(guest_id), ready=[*self.ready, guest_id], deal_at=deal_at)

    def deal_is_due(self, now: float, members: Collection[str]) -> bool:
        """Whether every attentive member is ready, or the first has waited long enough."""
        if not self.ready or self.deal_at is None:
            return False
        awaited = (guest for guest in members if self.is_attentive(guest))
        all_ready = all(guest in self.ready for guest in awaited)
        return all_ready or has_waited(READY_SECONDS, self.deal_at - READY_SECONDS, now)

    def without(self, guest_id: str) -> Self:
        """Forgets that the guest was a stranger, away, idle or ready. Who is host does not change:
        for that, see `handed_on`."""
        ready = others_than(guest_id, self.ready)
        return replace(
            self.back(guest_id),
            away=all_but(guest_id, self.away),
            strangers=others_than(guest_id, self.strangers),
            overdue=others_than(guest_id, self.overdue),
            ready=ready,
            deal_at=self.deal_at if ready else None,
        )

    def handed_on(self, old: str, heir: str | None) -> Self:
        """Whatever claim one guest had to being host is now the other's."""
        host, owner = (heir if guest == old else guest for guest in (self.host, self.owner))
        return replace(self, host=host, owner=None if owner == host else owner)

    def _with_an_able_host(self, members: Collection[str]) -> Self:
        if self.owner and self.is_attentive(self.owner):
            return replace(self, host=self.owner, owner=None)
        if not (self.host and self.has_stand_in(self.host)):
            return self
        invited = (guest for guest in members if guest not in self.strangers)
        deputy = next(filter(self.is_attentive, invited), None)
        return replace(self, host=deputy, owner=self.rightful_host) if deputy else self


def all_but(guest_id: str, by_guest: dict[str, Value]) -> dict[str, Value]:
    return {other: value for other, value in by_guest.items() if other != guest_id}


def others_than(guest_id: str, guests: list[str]) -> list[str]:
    return [other for other in guests if other != guest_id]
