"""A card night's plan and progress, as a value."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal, Self

from sheepshead.features.card_nights.repeats import Repeat, describe, local, occurrences
from sheepshead.game.refusals import Illegal, Stale

MAX_ROUNDS = 20
MAX_HANDS = 100
"""For each person, in one round."""
MAX_PEOPLE = 250
MAX_APART = 250
"""Pairs, in a club."""
TONIGHT_SECONDS = 12 * 60 * 60
"""A night is tonight's for this long before it starts, and after."""

State = Literal["planned", "playing", "ended", "cancelled"]


@dataclass(frozen=True, kw_only=True)
class Night:
    id: str
    club_id: str
    name: str
    starts: datetime
    zone: str | None = None
    """With none, it keeps the offset that `starts` has."""
    place: str = ""
    call: str = ""
    rounds: int
    hands: int
    cents: int = 0
    repeat: Repeat | None = None
    """Only the latest night of a series has it, and hands it to the next."""
    first: datetime
    """What the repeats are counted from."""
    series: str
    turn: int = 0
    """Its number in the series."""
    cancelled: bool = False
    ended: bool = False
    edition: int = 0
    """Counts the changes to the plan, for calendars."""
    changed_at: float
    version: int = 1
    """Counts the changes to the seating."""
    drawn: int = 0
    drawn_at: float = 0
    board_key: str

    @property
    def date(self) -> str:
        return self.starts.date().isoformat()

    @property
    def path(self) -> str:
        return f"/card-nights/{self.id}"

    @property
    def state(self) -> State:
        if self.cancelled or self.ended:
            return "cancelled" if self.cancelled else "ended"
        return "playing" if self.drawn else "planned"

    @property
    def repeats(self) -> str | None:
        return describe(local(self.first, self.zone), self.repeat) if self.repeat else None

    def is_tonight(self, now: float) -> bool:
        in_play = self.state == "playing" and abs(now - self.drawn_at) < TONIGHT_SECONDS / 2
        near = abs(now - self.starts.timestamp()) < TONIGHT_SECONDS
        return in_play or (near and not self.cancelled)

    def is_over(self, now: float) -> bool:
        return self.cancelled or self.ended or now >= self.starts.timestamp() + TONIGHT_SECONDS

    def later_nights(self, now: float) -> Iterator[Self]:
        """The plans of the repeats that are still to come, without end. None has its own id yet."""
        if not self.repeat:
            return
        moments = occurrences(local(self.first, self.zone), self.repeat, after=self.starts)
        fresh = replace(self, cancelled=False, ended=False, version=1, drawn=0, drawn_at=0)
        for turn, starts in enumerate(moments, self.turn + 1):
            if not (later := replace(fresh, starts=starts, turn=turn)).is_over(now):
                yield later

    def check_open(self) -> None:
        if self.cancelled:
            raise Illegal("This night was cancelled. Put it back on first.")
        if self.ended:
            raise Illegal("This night has ended. Reopen it first.")

    def check_seen(self, version: int | None) -> None:
        if version not in (None, self.version):
            raise Stale("The seating has just changed. Look at it again.")
