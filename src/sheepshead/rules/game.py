"""From hand to hand: the stake, and the end of the game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Self

from sheepshead.rules.errors import MalformedInput, quote
from sheepshead.rules.scoring import Ending, Result

STAKES = (1, 2, 4, 8)
MAX_LENGTH = 100


@dataclass(frozen=True, slots=True)
class Length:
    """How long a game is: to a number of points, or for a number of hands."""

    unit: Literal["points", "hands"] = "points"
    count: int = 10

    @classmethod
    def from_json(cls, data: object) -> Self:
        if not isinstance(data, Mapping) or list(data) not in (["points"], ["hands"]):
            raise MalformedInput('"length" is either {"points": N} or {"hands": N}.')
        ((unit, count),) = data.items()
        if type(count) is not int or not 1 <= count <= MAX_LENGTH:
            raise MalformedInput(f'"length" is from 1 to {MAX_LENGTH} {unit}, not {quote(count)}.')
        return cls(unit, count)

    def to_json(self) -> dict[str, int]:
        return {self.unit: self.count}

    def winners(self, totals: Sequence[int], hands_played: int) -> list[int]:
        """Who has won the game, as indexes into `totals`; nobody while it goes on."""
        leaders = _leaders(totals)
        if self.unit == "hands":
            return leaders if hands_played >= self.count else []
        return leaders if max(totals) >= self.count and len(leaders) == 1 else []

    def tied(self, totals: Sequence[int]) -> list[int]:
        """Who shares the lead at the target or beyond, so that play goes on."""
        leaders = _leaders(totals)
        reached = self.unit == "points" and max(totals) >= self.count
        return leaders if reached and len(leaders) > 1 else []


def _leaders(totals: Sequence[int]) -> list[int]:
    top = max(totals)
    return [player for player, total in enumerate(totals) if total == top]


def next_stake(stake: int, result: Result) -> int:
    return stake_after(stake, result.kind)


def stake_after(stake: int, ending: Ending) -> int:
    """The next hand's stake: doubled, up to 8, after a hand that was thrown in, and else 1."""
    return min(2 * stake, STAKES[-1]) if ending == "thrown-in" else 1
