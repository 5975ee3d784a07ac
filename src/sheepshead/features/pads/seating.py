"""Who sits where. A player's number never changes, whoever comes, goes or moves."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from sheepshead.game.model.chairs import Chair, Chairs
from sheepshead.game.refusals import Illegal
from sheepshead.rules.errors import number
from sheepshead.rules.variant import VARIANTS

FEWEST_SEATED, MOST_SEATED = min(VARIANTS), 12
MAX_NAMES = 30
"""On one pad, with those who have left."""


class Seating(NamedTuple):
    order: tuple[int, ...]
    """Everyone, the way that the deal goes. One who has left keeps a place to come back to."""
    left: tuple[int, ...] = ()

    @classmethod
    def as_listed(cls, players: int) -> Self:
        return cls(tuple(range(players)))

    @property
    def seated(self) -> tuple[int, ...]:
        return tuple(player for player in self.order if player not in self.left)

    def seating(self, player: int, after: int | None) -> Self:
        """With no `after`, a newcomer goes last, and one who comes back has their old place."""
        if len(self.seated) >= MOST_SEATED:
            raise Illegal(f"A pad seats {number(MOST_SEATED)} at once. Someone must leave first.")
        order = [*self.order] if player in self.order else [*self.order, player]
        if after is not None and after != player:
            order.remove(player)
            order.insert(order.index(after) + 1, player)
        return type(self)(tuple(order), tuple(one for one in self.left if one != player))

    def without(self, player: int) -> Self:
        if len(self.seated) <= FEWEST_SEATED:
            raise Illegal(
                f"A game needs {number(FEWEST_SEATED)}. Seat someone else first, or end the night."
            )
        return self._replace(left=(*self.left, player))

    def first_from(self, player: int, seated: Sequence[int]) -> int:
        """That player if they are among the `seated`, and otherwise the next one round who is."""
        return next(one for one in (player, *from_left_of(player, self.order)) if one in seated)


def from_left_of(dealer: int, seated: Sequence[int]) -> list[int]:
    """Once round the table, ending with the dealer."""
    start = seated.index(dealer) + 1
    return [*seated[start:], *seated[:start]]


def seats_for(people: int) -> int:
    """How many of them have cards."""
    return min(people, max(VARIANTS))


def with_cards(
    dealer: int, seated: Sequence[int], sitting_out: Sequence[int] | None = None
) -> tuple[Chair, ...]:
    """Unless it is said who sits out, they take turns as at one of the site's tables."""
    if sitting_out is not None:
        return tuple(Chair(one) for one in from_left_of(dealer, seated) if one not in sitting_out)
    chairs = Chairs.dealt_by(Chair(seated.index(dealer)), len(seated), seats_for(len(seated)))
    return tuple(Chair(seated[place]) for place in chairs.by_seat)
