"""Short guided hands. Each is a set deal and a script, read from `lessons.toml`."""

import tomllib
from functools import cache
from importlib.resources import files

from pydantic import BaseModel, ConfigDict

from sheepshead.formats.records import replay
from sheepshead.rules.cards import ORDER
from sheepshead.rules.hand import Hand
from sheepshead.rules.seats import Seat

LEARNER = Seat(0)


class Step(BaseModel):
    """One of the learner's turns."""

    model_config = ConfigDict(extra="forbid")

    say: str
    otherwise: str = ""
    """For any other legal action. A forced move needs none."""
    instead: dict[str, str] = {}
    """For particular wrong actions."""


class Lesson(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: str
    title: str
    summary: str
    moral: str
    rules: dict[str, bool | int | str]
    dealer: int
    hands: list[str]
    blind: str
    script: str
    """Actions between commas, where a bare card means playing it."""
    steps: list[Step]

    def states(self) -> list[Hand]:
        """The hand as dealt, and after each action of the script."""
        actions = [action.strip() for action in self.script.split(",")]
        record = {
            **self.model_dump(include={"rules", "dealer", "hands", "blind"}),
            "actions": [f"play {action}" if action in ORDER else action for action in actions],
        }
        return list(replay(record))


@cache
def lessons() -> dict[str, Lesson]:
    """By id, in the order in which they are taught."""
    text = files(__package__).joinpath("lessons.toml").read_text(encoding="utf-8")
    return {lesson["id"]: Lesson(**lesson) for lesson in tomllib.loads(text)["lessons"]}
