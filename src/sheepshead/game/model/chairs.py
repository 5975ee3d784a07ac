"""Who has cards. A table has chairs, and a hand has seats. They are the same up to five players.
Six or seven play five-seat hands, and take turns to sit out."""

from collections.abc import Sequence
from typing import NamedTuple, NewType, Self, TypeVar

from sheepshead.rules.errors import MalformedInput
from sheepshead.rules.options import Rules
from sheepshead.rules.seats import Seat
from sheepshead.rules.variant import FIVE_HANDED, MOST_PLAYERS, VARIANTS

Value = TypeVar("Value")
Chair = NewType("Chair", int)
"""A place at a table, from 0, which its player keeps from hand to hand. Entries and views call it
`seat`. At run time it is a plain `int`."""


def all_chairs(total: int) -> tuple[Chair, ...]:
    return tuple(map(Chair, range(total)))


class Chairs(NamedTuple):
    total: int
    by_seat: tuple[Chair, ...]

    @classmethod
    def all_in(cls, seats: int) -> Self:
        """A table at which nobody sits out."""
        return cls(seats, all_chairs(seats))

    @classmethod
    def dealt_by(cls, dealer: Chair, total: int, seats: int) -> Self:
        """Who has cards when this chair deals. If some sit out, the first seat is on the dealer's
        left."""
        if total == seats:
            return cls.all_in(seats)
        return cls(total, tuple(Chair((dealer + 1 + seat) % total) for seat in range(seats)))

    @property
    def sitting_out(self) -> list[Chair]:
        return [chair for chair in all_chairs(self.total) if chair not in self.by_seat]

    def seat_in(self, chair: Chair | None) -> Seat | None:
        """None for a chair that sits out."""
        return Seat(self.by_seat.index(chair)) if chair in self.by_seat else None

    def chair_of(self, seat: Seat | None) -> Chair | None:
        return None if seat is None else self.by_seat[seat]

    def dealer(self, last_to_speak: Seat) -> Chair:
        """The chair that dealt, given the seat that has the dealer's duties."""
        return Chair((self.by_seat[(last_to_speak + 1) % len(self.by_seat)] - 1) % self.total)

    def left_of(self, chair: Chair) -> Chair:
        return Chair((chair + 1) % self.total)

    def last_to_speak(self, dealer: Chair) -> Seat:
        """The seat that has the dealer's duties, given the chair that dealt."""
        return Seat((self.by_seat.index(self.left_of(dealer)) - 1) % len(self.by_seat))

    def hands_out(self, chair: Chair | None) -> int:
        """How many hands this chair sits out before it has cards again, this one included."""
        if chair is None or chair in self.by_seat:
            return 0
        return (chair - self.by_seat[-1]) % self.total

    def spread(self, by_seat: Sequence[Value], sitting_out: Value) -> list[Value]:
        """Turns a list by seat into one by chair, with `sitting_out` for those who have no seat."""
        by_chair = dict(zip(self.by_seat, by_seat, strict=True))
        return [by_chair.get(chair, sitting_out) for chair in all_chairs(self.total)]


def chairs_for(rules: Rules, players: int | None) -> int:
    """How many chairs a table has. Raises `MalformedInput` if these rules cannot seat so many."""
    if players is None:
        return rules.seats
    if rules.seats != FIVE_HANDED.seats:
        raise MalformedInput(
            f'"players" is for six or seven people at the five-seat game. These rules have '
            f'"seats": {rules.seats}. Leave "players" out, or make the rule "seats": 5.'
        )
    if players in VARIANTS and players != rules.seats:
        raise MalformedInput(
            f'For {players} people, send "seats": {players} in "rules", and leave "players" out.'
        )
    if not rules.seats <= players <= MOST_PLAYERS:
        raise MalformedInput('"players" is 5, 6 or 7. For 3 or 4, send "seats" in "rules".')
    return players
