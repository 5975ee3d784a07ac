"""The first steps, for someone who has never played tricks. They are in `first_steps.toml`."""

import tomllib
from functools import cache
from importlib.resources import files

from pydantic import BaseModel, ConfigDict


class FirstStep(BaseModel):
    """A few words, and a question that is answered by tapping a card."""

    model_config = ConfigDict(extra="forbid")

    title: str
    say: str
    ask: str
    played: str = ""
    """Cards that lie in the trick, and are not to be tapped."""
    cards: str
    answers: str
    right: str
    wrong: str = ""
    instead: dict[str, str] = {}
    """For particular wrong cards."""
    is_a_trick: bool = False
    """The first of `cards` was led."""
    face_down: bool = False
    with_points: bool = False

    def reply_to(self, card: str) -> str:
        return self.right if card in self.answers.split() else self.instead.get(card, self.wrong)


@cache
def first_steps() -> list[FirstStep]:
    text = files(__package__).joinpath("first_steps.toml").read_text(encoding="utf-8")
    return [FirstStep(**step) for step in tomllib.loads(text)["steps"]]
