"""An entry of a log, together with the table that it led to."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sheepshead.formats.records import to_record
from sheepshead.game.failures import Damaged
from sheepshead.game.model.entries import Acted, Entry, read_entry
from sheepshead.game.model.rows import FinishedHand, Row
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import Illegal


class Step(NamedTuple):
    entry: Entry
    table: Table
    actor: str | None
    """The guest who caused it, if any."""
    at: float

    def row(self) -> Row:
        payload = self.entry.model_dump(mode="json")
        return Row(self.table.version, self.entry.stored_as, payload, self.actor, self.at)

    @property
    def ends_a_hand(self) -> bool:
        return isinstance(self.entry, Acted) and not self.table.in_play

    def finished_hand(self) -> FinishedHand:
        """The hand that this step ends."""
        table = self.table
        record = {**to_record(table.hand), "assisted": table.assisted}
        proof = {"proof": table.proof.to_json()} if table.proof else {}
        chairs = {"chairs": list(table.chairs.by_seat)} if table.chairs.sitting_out else {}
        return FinishedHand(table.number, record | proof | chairs)


def step_from(table: Table, entry: Entry, actor: str | None, now: float) -> Step:
    """Raises `IllegalAction` for an action that the rules forbid."""
    return Step(entry, table.after(entry, actor, now), actor, now)


def first_steps(
    table_id: str, entries: Sequence[Entry], actor: str | None, now: float
) -> list[Step]:
    """A new table's steps. The first entry must open or deal, and is the actor's."""
    steps = [Step(entries[0], Table.begun(table_id, 1, entries[0], now), actor, now)]
    for entry in entries[1:]:
        steps.append(step_from(steps[-1].table, entry, None, now))
    return steps


def unfold(table_id: str, rows: Iterable[Row], table: Table | None = None) -> Iterator[Step]:
    """Replays stored rows. With no table to go on from, the first must open or deal."""
    for version, stored_as, payload, actor, at in rows:
        try:
            entry = read_entry(stored_as, payload)
            before = table
            table = (
                table.after(entry, actor, at)
                if table
                else Table.begun(table_id, version, entry, at)
            )
        except (ValueError, LookupError, AttributeError, Illegal):
            raise Damaged(f"entry {version} of a table's log cannot be read") from None
        if before and version != before.version + 1:
            raise Damaged(f"entry {before.version + 1} of a table's log is missing")
        yield Step(entry, table, actor, at)
