"""What whoever runs a club is told of a file of past scores."""

from typing import Literal, TypeAlias

from sheepshead.game.views.fields import Sent

NightState: TypeAlias = Literal["new", "more", "imported", "changed", "played"]


class SheetNote(Sent):
    where: str
    why: str


class SheetChoice(Sent):
    value: str
    label: str


class SheetQuestion(Sent):
    key: str
    text: str
    choices: list[SheetChoice]


class SheetSeason(Sent):
    number: int
    name: str


class SheetPerson(Sent):
    name: str
    """As the file has it."""
    key: str | None
    """Who they are in the club, or None for someone new to it."""
    totals: dict[str, int]
    """In the file, by year."""


class SheetNight(Sent):
    night: str
    people: int
    state: NightState
    """Only `new` and `more` add anything."""


class SheetReport(Sent):
    people: int
    nights: int
    """In the file, whether or not the club has them already."""
    seasons: list[SheetSeason]
    added: int
    """The nights that it adds, or adds to."""
    id: str | None
    """The import's, unless nothing was stored."""
    questions: list[SheetQuestion]
    matches: list[SheetPerson]
    dates: list[SheetNight]
    changed: list[SheetNote]
    unbalanced: list[SheetNote]
    warnings: list[SheetNote]
    passed_over: list[SheetNote]


class ListedImport(Sent):
    id: str
    made: str
    first_night: str
    last_night: str
    nights: int
    people: int
