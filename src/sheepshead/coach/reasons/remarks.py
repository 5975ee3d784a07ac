"""What the coach has to say, as data. `wording` puts it in words."""

from typing import Literal, NamedTuple, TypeAlias

from sheepshead.rules.cards import Card, Suit


class Points(NamedTuple):
    number: int
    exact: bool = True
    """If not, there may be more: in a face-down card, or with a seat whose side is unknown."""

    def plus(self, more: "Points") -> "Points":
        return Points(self.number + more.number, self.exact and more.exact)


class SuitCount(NamedTuple):
    """A number of cards of one suit."""

    number: int
    suit: Suit


class Played(NamedTuple):
    """A card on the table, and what is certain about whose it is."""

    card: Card
    by: Literal["the picker", "the partner", "your partner", "your teammate", "a defender"] | None


class Behind(NamedTuple):
    """Who has yet to play to the trick."""

    who: Literal["picker", "partner", "defender", "player"]
    number: int = 1


Fact: TypeAlias = Points | SuitCount | Played | Behind | int | str | list[str] | list[Suit]


class Remark(NamedTuple):
    kind: str
    """Its sentence in `sentences.toml`."""
    facts: dict[str, Fact]


Case: TypeAlias = tuple[Remark, ...]
"""The remarks that argue for one action over another. The last is the comparison itself."""


def remark(kind: str, **facts: Fact) -> Remark:
    return Remark(kind, facts)
