"""Who made each move of a table's finished hands. A record does not say, but the log does."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from sheepshead.game.model.entries import Acted
from sheepshead.game.model.steps import Step, unfold
from sheepshead.game.model.table import Table
from sheepshead.server.store.log import Log


class EndedHand(NamedTuple):
    table: Table
    actors: Mapping[int, str | None]
    """By place in the hand's history, the guest who sent that action."""

    def made_for(self, seat: int | None) -> list[int]:
        """The places of the seat's actions that nobody sent: a stand-in's, and those that a
        practice table began with."""
        history = enumerate(self.table.hand.history)
        return [index for index, (mover, _) in history if mover == seat and not self.actors[index]]


def with_endings(steps: Iterable[Step]) -> Iterator[tuple[Step, EndedHand | None]]:
    """Each step from a deal on, with the hand that it ended, if any."""
    actors: dict[int, str | None] = {}
    for step in steps:
        if not isinstance(step.entry, Acted):
            yield step, None
            continue
        actors[len(step.table.hand.history) - 1] = step.actor
        yield step, EndedHand(step.table, dict(actors)) if step.table.result else None


def ended_hand(log: Log, table_id: str, number: int) -> EndedHand | None:
    """None if the table has just been erased or cleared away."""
    steps = unfold(table_id, log.from_deal(table_id, number))
    return next((ended for _, ended in with_endings(steps) if ended), None)
