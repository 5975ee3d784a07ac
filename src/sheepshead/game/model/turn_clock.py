"""How long a table that runs itself waits. The times follow from public facts alone: a turn with
one legal action is as long as any other."""

from typing import Literal, NamedTuple, TypeAlias

from sheepshead.game.model.table import Table
from sheepshead.game.model.waiting import has_waited

TURN_SECONDS, BURY_SECONDS = 60, 90
RESULT_SECONDS, GAME_RESULT_SECONDS = 40, 60
"""For reading the result of a hand, and of a game."""
START_SECONDS = 30
"""From a stranger's coming to a table that has not started, to its first deal."""

Awaited: TypeAlias = Literal["turn", "deal", "game"]


class Countdown(NamedTuple):
    awaits: Awaited
    began: float
    seconds: int

    def has_run_out(self, now: float) -> bool:
        return has_waited(self.seconds, self.began, now)


def countdown(table: Table) -> Countdown | None:
    """None on a bot's turn, and whenever nobody is being kept waiting."""
    if not table.on_the_clock or table.bot_to_move:
        return None
    if table.in_play:
        burying = table.hand.progress.phase == "bury"
        return Countdown("turn", table.moved_at, BURY_SECONDS if burying else TURN_SECONDS)
    if table.stage == "playing":
        return Countdown("deal", table.moved_at, RESULT_SECONDS)
    return Countdown("game", table.moved_at, GAME_RESULT_SECONDS if table.deal else START_SECONDS)
