"""A guest's name and settings."""

import re
import unicodedata
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from sheepshead.bots.levels import DEFAULT_LEVEL, Level
from sheepshead.game.wire import LengthField, RuleChanges, RulesField
from sheepshead.rules.game import Length
from sheepshead.rules.options import Rules
from sheepshead.server.guests.faces import NO_FACE, Face

MAX_NAME_LENGTH = 40
MAX_LESSONS = 50
_DIRECTION_CONTROLS = re.compile("[\\u202a-\\u202e\\u2066-\\u2069]")
"""They would turn the words around a name backwards."""


def one_line(typed: str, what: str, most: int) -> str:
    """Typed text, tidied. Raises `ValueError`, with a sentence that starts with `what`."""
    text = " ".join(_DIRECTION_CONTROLS.sub("", typed).split())
    if len(text) > most:
        raise ValueError(f"{what} is at most {most} characters, not {len(text)}.")
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in text):
        raise ValueError(f"{what} cannot hold control characters.")
    return text


def _tidy_name(text: str) -> str:
    return one_line(text, "A name", MAX_NAME_LENGTH)


Name = Annotated[str, AfterValidator(_tidy_name)]
LessonId = Annotated[str, Field(pattern=r"^[a-z-]{1,40}$")]


class Profile(BaseModel):
    model_config = ConfigDict(strict=True)

    name: Name = ""
    face: Face = NO_FACE
    rules: RulesField | None = None
    """None until the first visit's choice."""
    players: Literal[5, 6, 7] = 5
    """For new games, unless the rules have fewer seats."""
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
    one_tap: bool = False
    mute_talk: bool = False
    regulars_talk: bool = True
    coach: bool = False
    """The coach speaks up at a solo table, the first time that each thing happens."""
    remarks_heard: list[LessonId] = Field(default=[], max_length=MAX_LESSONS)
    level_suggested: Level | None = None
    """The latest level of bots that the player was told to try."""
    lessons_done: list[LessonId] = Field(default=[], max_length=MAX_LESSONS)


class ProfileChanges(Profile):
    """Only the fields that are given change. The last three change a part of a field, so that a tab
    which has been open for a while need not send the rest as it remembers it."""

    rule_changes: RuleChanges | None = None
    lesson_done: LessonId | None = None
    remark_heard: LessonId | None = None

    def applied_to(self, before: Profile) -> dict[str, Any]:
        """The fields to store."""
        parts = {"rule_changes", "lesson_done", "remark_heard"}
        fields = self.model_dump(exclude_unset=True, exclude=parts)
        if self.rule_changes:
            rules = self.rules or before.rules
            changed = (
                rules.changed(self.rule_changes) if rules else Rules.from_json(self.rule_changes)
            )
            fields["rules"] = changed.to_json()
        for name, added in (
            ("lessons_done", self.lesson_done),
            ("remarks_heard", self.remark_heard),
        ):
            if added:
                joined = dict.fromkeys([*fields.get(name, getattr(before, name)), added])
                fields[name] = list(joined)[-MAX_LESSONS:]
        return fields
