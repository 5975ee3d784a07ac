"""Which guests at a club's table are one person. It decides for whom a hand counts, and gives no
guest anything else of another's."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Devices:
    people: tuple[tuple[str, ...], ...] = ()
    """The guests of each person who has had more than one, the original first."""

    def of(self, guest_id: str) -> tuple[str, ...]:
        return next((guests for guests in self.people if guest_id in guests), (guest_id,))

    def joined(self, earlier: str, later: str) -> Self:
        """The later comes straight after the earlier, whose place it takes if they were merged."""
        theirs, added = self.of(earlier), self.of(later)
        if later in theirs:
            return self
        cut = theirs.index(earlier) + 1
        others = (guests for guests in self.people if guests not in (theirs, added))
        return type(self)((*others, (*theirs[:cut], *added, *theirs[cut:])))

    def parted_by(self, movers: Collection[str]) -> Self:
        """Two guests who play in one hand are two people, whatever the host took them for."""
        people = []
        for guests in self.people:
            extra = [guest for guest in guests if guest in movers][1:]
            people.append(tuple(guest for guest in guests if guest not in extra))
        return type(self)(tuple(guests for guests in people if len(guests) > 1))
