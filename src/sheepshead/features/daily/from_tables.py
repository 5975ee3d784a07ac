"""What a table's last hand adds to its day."""

from functools import partial

from sheepshead.features.daily.days import DayKey, FinishedTry, count_try
from sheepshead.game.model.entries import Acted
from sheepshead.game.model.steps import Step
from sheepshead.game.model.table import Table
from sheepshead.server.store.log import Consequence, Log


def day_of(table: Table) -> DayKey | None:
    return DayKey(table.deal_set, str(table.hand.rules.partner)) if table.deal_set else None


def hear(_log: Log, step: Step) -> Consequence | None:
    table = step.table
    if not (isinstance(step.entry, Acted) and (key := day_of(table)) and table.winners):
        return None
    (chair,) = table.members.values()
    finished = FinishedTry(key, table.id, table.totals[chair])
    return Consequence(("day", *key), partial(count_try, finished=finished))
