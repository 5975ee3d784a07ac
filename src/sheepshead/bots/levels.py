"""The bots by name."""

from collections.abc import Callable
from importlib import import_module
from typing import Literal, TypeAlias, get_args

from sheepshead.rules.actions import Action
from sheepshead.rules.view import View

Chooser: TypeAlias = Callable[[View, int], Action]
Level: TypeAlias = Literal["novice", "club", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)
DEFAULT_LEVEL: Level = "expert"


def bot_for(level: Level) -> Chooser:
    """That level's `choose(view, seed)`. The view must be of the seat to act."""
    # Imported on demand: only `expert` needs NumPy.
    folder = "search" if level == "expert" else "heuristic"
    choose: Chooser = import_module(f"sheepshead.bots.{folder}.{level}").choose
    return choose
