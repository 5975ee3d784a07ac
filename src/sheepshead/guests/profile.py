"""A guest's name and settings."""

import re
import unicodedata
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from sheepshead.bots.levels import DEFAULT_LEVEL, Level
from sheepshead.rules.game import Length
from sheepshead.wire import LengthField, RulesField

MAX_NAME_LENGTH = 40
_DIRECTION_CONTROLS = re.compile("[\\u202a-\\u202e\\u2066-\\u2069]")
"""They would turn the words around a name backwards."""


def _tidy_name(text: str) -> str:
    name = " ".join(_DIRECTION_CONTROLS.sub("", text).split())
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"A name is at most {MAX_NAME_LENGTH} characters, not {len(name)}.")
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
        raise ValueError("A name cannot hold control characters.")
    return name


Name = Annotated[str, AfterValidator(_tidy_name)]


class Profile(BaseModel):
    model_config = ConfigDict(strict=True)

    name: Name = ""
    rules: RulesField | None = None
    """None until the first visit's choice."""
    length: LengthField = Length()
    bots: Level = DEFAULT_LEVEL
    pace: Literal["slow", "normal", "fast"] = "normal"
    sound: bool = True
    large_cards: bool = False
    four_colours: bool = False
    show_trump_out: bool = False
    show_side_points: bool = False
    show_card_points: bool = False
    play_forced_cards: bool = False
    mute_talk: bool = False
    lessons_done: list[Annotated[str, Field(pattern=r"^[a-z-]{1,40}$")]] = Field(
        default=[], max_length=50
    )
