"""What the reader gives back."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date


class Unreadable(ValueError):
    """Its text is for whoever sent the file, and names the cell where there is one."""


@dataclass(frozen=True, slots=True)
class Sitting:
    """One table on one date. Zeros are left out, since many sheets write 0 for the absent."""

    date: date
    scores: Mapping[str, int]
    where: str

    @property
    def total(self) -> int:
        return sum(self.scores.values())


@dataclass(frozen=True)
class Note:
    where: str
    why: str


@dataclass(frozen=True)
class Choice:
    value: str
    label: str


@dataclass(frozen=True)
class Question:
    """Answered by reading the same file again, with a choice's value under `key`."""

    key: str
    text: str
    choices: tuple[Choice, ...]


@dataclass(frozen=True)
class Understood:
    """While there is a question, there are no sittings and no people."""

    sittings: tuple[Sitting, ...] = ()
    people: tuple[str, ...] = ()
    passed_over: tuple[Note, ...] = ()
    warnings: tuple[Note, ...] = ()
    questions: tuple[Question, ...] = ()

    @property
    def unbalanced(self) -> tuple[Sitting, ...]:
        return tuple(sitting for sitting in self.sittings if sitting.total)
