"""A sheet as the text of its filled cells, and the names of places in it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sheepshead.features.past_scores.reader.limits import MAX_COLUMNS, MAX_FILLED_CELLS, MAX_ROWS
from sheepshead.features.past_scores.reader.understood import Unreadable

_SHOWN_LETTERS = 40


class Row(NamedTuple):
    """Rows and columns count from 0."""

    at: int
    cells: dict[int, str]


@dataclass(frozen=True)
class Sheet:
    name: str
    """Empty for a text file."""
    rows: list[Row]
    hidden: bool = False

    def place(self, part: str) -> str:
        return f"Sheet {self.name}, {part}" if self.name else part[0].upper() + part[1:]

    def cell(self, row: int, column: int) -> str:
        return self.place(f"cell {letters(column)}{row + 1}")

    def row(self, first: int, last: int | None = None) -> str:
        if last in (None, first):
            return self.place(f"row {first + 1}")
        return self.place(f"rows {first + 1} to {(last or 0) + 1}")

    def column(self, column: int) -> str:
        return self.place(f"column {letters(column)}")


class Room:
    """Counts one file's rows and cells against the limits."""

    def __init__(self) -> None:
        self._rows = self._cells = 0

    def rows(self, lines: Iterable[Iterable[str]]) -> Iterator[Row]:
        """The lines that hold anything, with their spacing tidied."""
        for at, line in enumerate(lines):
            cells = {}
            for column, text in enumerate(line):
                if text and (tidy := " ".join(text.split())):
                    if column >= MAX_COLUMNS:
                        raise too_many(MAX_COLUMNS, "columns")
                    cells[column] = tidy
            if not cells:
                continue
            self._rows += 1
            self._cells += len(cells)
            if self._rows > MAX_ROWS:
                raise too_many(MAX_ROWS, "rows")
            if self._cells > MAX_FILLED_CELLS:
                raise too_many(MAX_FILLED_CELLS, "filled cells")
            yield Row(at, cells)


def too_many(limit: int, things: str) -> Unreadable:
    return Unreadable(f"The file has more than {limit:,} {things}. Send it in parts.")


def letters(column: int) -> str:
    """A, B, … Z, AA."""
    before, last = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)


def quoted(text: str) -> str:
    shown = "".join(char if char.isprintable() else "�" for char in text[:_SHOWN_LETTERS])
    return f"“{shown}{'…' * (len(text) > _SHOWN_LETTERS)}”"


def within(place: str) -> str:
    """A place's name for the middle of a sentence."""
    return place[0].lower() + place[1:]
