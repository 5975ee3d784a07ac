"""The latest steps of busy tables, so that a move need not replay its hand. A log only grows, so
what is kept here can be behind, but never wrong."""

import threading
from collections import OrderedDict
from collections.abc import Sequence

from sheepshead.game.model.steps import Step
from sheepshead.game.model.table import Table

MAX_TABLES, MAX_STEPS = 3000, 12


class TableCache:
    def __init__(self) -> None:
        self._steps: OrderedDict[str, list[Step]] = OrderedDict()
        """The table that changed longest ago is first."""
        self._lock = threading.Lock()

    def table(self, table_id: str) -> Table | None:
        steps = self._kept(table_id)
        return steps[-1].table if steps else None

    def after(self, table_id: str, version: int) -> list[Step]:
        """Empty unless the very next step is kept."""
        steps = [step for step in self._kept(table_id) if step.table.version > version]
        return steps if steps and steps[0].table.version == version + 1 else []

    def add(self, steps: Sequence[Step]) -> None:
        first, table = steps[0].table.version, steps[-1].table
        with self._lock:
            kept = self._steps.get(table.id, [])
            last = kept[-1].table.version if kept else 0
            if last < table.version:
                joined = [*kept, *steps[last + 1 - first :]] if first <= last + 1 else list(steps)
                self._steps[table.id] = joined[-MAX_STEPS:]
                self._steps.move_to_end(table.id)
                if len(self._steps) > MAX_TABLES:
                    self._steps.popitem(last=False)

    def forget_up_to(self, table_id: str, version: int) -> None:
        """Drops the steps that nobody now needs, but never the last. Each that is kept must be
        visited by the garbage collector."""
        with self._lock:
            if kept := self._steps.get(table_id):
                needed = [step for step in kept if step.table.version > version]
                self._steps[table_id] = needed or kept[-1:]

    def forget_all(self) -> None:
        with self._lock:
            self._steps.clear()

    def forget(self, table_id: str) -> None:
        with self._lock:
            self._steps.pop(table_id, None)

    def _kept(self, table_id: str) -> list[Step]:
        with self._lock:
            return self._steps.get(table_id, [])
