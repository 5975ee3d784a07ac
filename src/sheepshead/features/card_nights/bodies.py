"""What the requests about a card night hold."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from sheepshead.features.card_nights.name_lists import names_in
from sheepshead.features.card_nights.night import MAX_HANDS, MAX_PEOPLE, MAX_ROUNDS
from sheepshead.features.card_nights.repeats import Repeat
from sheepshead.features.clubs.routes import RealName
from sheepshead.features.pads.money import MAX_CENTS
from sheepshead.features.pads.routes import Number
from sheepshead.server.bodies import Body, Named
from sheepshead.server.calls import CallAddress
from sheepshead.server.guests.profile import one_line

MAX_PLACE_LENGTH = 200
YEARS = range(2000, 2101)


def _moment(text: object) -> datetime:
    try:
        moment = datetime.fromisoformat(text) if isinstance(text, str) else None
    except ValueError:
        moment = None
    if not moment or len(str(text)) <= len("2027-02-05"):
        raise ValueError("A night starts at a date and a time, as in 2027-02-05T19:00:00-06:00.")
    if moment.year not in YEARS:
        raise ValueError(f"A night’s year is from {YEARS[0]} to {YEARS[-1]}, not {moment.year}.")
    return moment


Moment = Annotated[datetime, BeforeValidator(_moment)]
Zone = Annotated[str, Field(max_length=64, description="An IANA name, as in America/Chicago.")]
Place = Annotated[str, AfterValidator(lambda text: one_line(text, "A place", MAX_PLACE_LENGTH))]
Rounds = Annotated[int, Field(ge=1, le=MAX_ROUNDS)]
Hands = Annotated[int, Field(ge=1, le=MAX_HANDS, description="For each person, in a round.")]
Cents = Annotated[int, Field(ge=0, le=MAX_CENTS, description="A point's worth, or 0 for none.")]


class Plan(Body):
    zone: Zone | None = None
    place: Place | None = None
    call: CallAddress = None
    repeat: Repeat | None = None
    cents: Cents | None = None

    def asked(self) -> dict[str, Any]:
        """The night's fields that were given. Null clears one that a night can do without."""
        cleared = {"zone": None, "place": "", "call": "", "repeat": None, "cents": 0}
        given = {name: getattr(self, name) for name in self.model_fields_set}
        return {
            name: value or cleared.get(name, value)
            for name, value in given.items()
            if name in cleared
            or (value is not None and name not in ("club", "only_this", "anyway"))
        }


class NewNight(Plan):
    club: str
    name: RealName
    starts: Moment
    rounds: Rounds
    hands: Hands


class NightSettings(Plan):
    name: RealName | None = None
    starts: Moment | None = None
    rounds: Rounds | None = None
    hands: Hands | None = None
    cancelled: bool | None = None
    ended: bool | None = None
    only_this: bool = Field(default=False, description="Later repeats stay as they were planned.")
    anyway: bool = Field(default=False, description="Ends it though a table has not finished.")


class Coming(Body):
    coming: bool | None


class NameList(Body):
    names: list[RealName] = Field(default=[])
    text: str = Field(default="", description="A list as it was typed or pasted.")

    def all_names(self) -> list[str]:
        return [*self.names, *names_in(self.text)]


class Arrivals(NameList):
    members: list[str] = Field(default=[], description="Keys from the night's `people`.")
    same_person: dict[str, bool] = Field(default={}, description="By name, for each namesake.")


class Pinning(Named):
    table: Annotated[int, Field(ge=1, le=MAX_PEOPLE // 5)] | None


class KeepingApart(Named):
    other: str
    apart: bool = True


class NextRound(Body):
    round: int | None = Field(default=None, ge=1, description="The one that you expect to draw.")
    anyway: bool = Field(default=False, description="Though a table has not finished.")
    extra: bool = Field(default=False, description="Though the planned rounds have been drawn.")


class SeenSeating(Body):
    version: int | None = None


class Swapping(SeenSeating, Named):
    other: str


class Totals(Body):
    scores: list[Number]


class Subscribing(Body):
    replace: bool = False
