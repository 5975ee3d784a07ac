"""The bots by name."""

from importlib import import_module
from typing import Literal, TypeAlias, get_args

from sheepshead.bots.protocol import Bot

Level: TypeAlias = Literal["novice", "club", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)
DEFAULT_LEVEL: Level = "expert"


def bot_for(level: Level) -> Bot:
    # Imported on demand: only `expert` needs NumPy.
    choose: Bot = import_module(f"sheepshead.bots.{level}").choose
    return choose
