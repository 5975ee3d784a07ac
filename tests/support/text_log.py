"""A session's log, with no database."""

import json

from sheepshead.game.failures import Conflict
from sheepshead.game.model.steps import unfold


class TextLog:
    """One table, kept only as text."""

    def __init__(self):
        self.lines, self.here = [], set()

    def append(self, steps):
        if steps[0].table.version != len(self.lines) + 1:
            raise Conflict
        self.lines += [json.dumps(step.row()) for step in steps]

    start = append

    def load(self, table_id):
        return self.steps(table_id, len(self.lines), len(self.lines))[0].table

    def steps(self, table_id, first, last):
        rows = [json.loads(line) for line in self.lines[:last]]
        deal = max((at for at in range(first) if rows[at][1] == "dealt"), default=0)
        return list(unfold(table_id, rows[deal:]))[first - 1 - deal :]

    def notice(self, table, guest_id):
        self.here.add(guest_id)

    def present(self, table_id):
        return self.here
