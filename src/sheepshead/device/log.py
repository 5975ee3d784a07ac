"""The session's log on a device: a copy in memory of what the browser has stored."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field

from sheepshead.game.failures import Conflict, Damaged
from sheepshead.game.model.entries import Dealt
from sheepshead.game.model.rows import FinishedHand, Row
from sheepshead.game.model.steps import Step, unfold
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import NoSuchTable


@dataclass
class _Game:
    table: Table
    rows: list[Row] = field(default_factory=list)
    finished: dict[int, FinishedHand] = field(default_factory=dict)
    """By number, those that have been replayed so far."""


class DeviceLog:
    """What is appended is not yet safe. Whoever asked must store all that `take_new` gives before
    showing it, or else `restore` the game as it is stored."""

    def __init__(self) -> None:
        self._games: dict[str, _Game] = {}
        self._new: list[Step] = []

    def restore(self, table_id: str, stored: Iterable[Sequence[object]]) -> None:
        """Takes a game's whole log, and replays only its last deal. Raises `Damaged`."""
        self._games.pop(table_id, None)
        try:
            rows = list(map(Row._make, stored))
        except TypeError:
            raise Damaged("it is not a list of entries") from None
        if not rows or [row.version for row in rows] != list(range(1, len(rows) + 1)):
            raise Damaged("some of its entries are missing")
        *_, last = unfold(table_id, _from_deal(rows, len(rows)))
        self._games[table_id] = _Game(last.table, rows)

    def take_new(self) -> list[Step]:
        """The steps that have been added since it was last asked."""
        new, self._new = self._new, []
        return new

    def finished_hands(self, table_id: str, first: int) -> list[FinishedHand]:
        """In order, from the deal with that number."""
        game = self._game(table_id)
        deals = [row for row in game.rows if row.kind == Dealt.stored_as][max(first, 1) - 1 :]
        for deal in deals:
            if deal.payload["number"] not in game.finished:
                steps = unfold(table_id, game.rows[deal.version - 1 :])
                if end := next((step for step in steps if step.ends_a_hand), None):
                    game.finished[end.table.number] = end.finished_hand()
        return [hand for number, hand in sorted(game.finished.items()) if number >= first]

    def after_hand(self, table_id: str, number: int) -> Table | None:
        """The table as the deal with that number ended, or None if it has not."""
        game = self._game(table_id)
        if game.table.number == number:
            return game.table if game.table.result else None
        deals = (row for row in game.rows if row.kind == Dealt.stored_as)
        deal = next((row for row in deals if row.payload["number"] == number), None)
        steps = unfold(table_id, game.rows[deal.version - 1 :] if deal else [])
        return next((step.table for step in steps if step.ends_a_hand), None)

    def start(self, steps: Sequence[Step]) -> None:
        self._games[steps[0].table.id] = _Game(steps[0].table)
        self.append(steps)

    def append(self, steps: Sequence[Step]) -> None:
        game = self._game(steps[0].table.id)
        if steps[0].table.version != len(game.rows) + 1:
            raise Conflict
        game.rows += [step.row() for step in steps]
        game.table = steps[-1].table
        self._new += steps

    def load(self, table_id: str) -> Table:
        return self._game(table_id).table

    def steps(self, table_id: str, first: int, last: int) -> list[Step]:
        replayed = unfold(table_id, _from_deal(self._game(table_id).rows, first, last))
        return [step for step in replayed if step.table.version >= first]

    def notice(self, table: Table, guest_id: str) -> None:
        """No bot steps in for a solo player, so nobody is watched for."""

    def present(self, table_id: str) -> Set[str]:
        return set()

    def _game(self, table_id: str) -> _Game:
        if table_id not in self._games:
            raise NoSuchTable("That game is not on this device.")
        return self._games[table_id]


def _from_deal(rows: list[Row], version: int, until: int | None = None) -> list[Row]:
    """From the last deal at or before that version."""
    deal = next((at for at in reversed(range(version)) if rows[at].kind == Dealt.stored_as), 0)
    return rows[deal:until]
