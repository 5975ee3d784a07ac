"""Load a table, decide, append. No process owns a table: the log's key settles every race."""

import random
import secrets
import time
from collections.abc import Callable
from contextlib import suppress

from sheepshead.bots.levels import Level
from sheepshead.rules.actions import parse_action
from sheepshead.rules.game import Length
from sheepshead.rules.hand import Hand
from sheepshead.rules.options import Rules
from sheepshead.rules.records import to_record
from sheepshead.rules.view import View
from sheepshead.store.log import Entry, FinishedHand, Log, LostRace
from sheepshead.tables.refusals import NoSuchTable, Stale
from sheepshead.tables.state import MOVES, NEXT, UNDO, Table, is_repeat, opening, solo, unfold

EVENTS_AT_ONCE = 100


class Tables:
    def __init__(
        self,
        log: Log,
        announce: Callable[[Table], None] = lambda table: None,
        rng: random.Random | None = None,
    ) -> None:
        """`announce` is called after each commit. Deals come from the operating system."""
        self.log = log
        self._announce = announce
        self._rng = rng or secrets.SystemRandom()

    def create(
        self,
        guest_id: str,
        start: Rules | Hand,
        bots: Level,
        length: Length,
        seat: int = 0,
        practice: bool = False,
    ) -> Table:
        """A solo game, from a fresh deal under these rules, or from a set hand."""
        hand = start if isinstance(start, Hand) else Hand.deal(start, self._rng)
        entries = opening(hand, length, solo(guest_id, seat), bots, practice)
        *_, (_, table) = unfold(secrets.token_hex(10), entries)
        finished = _finished(entries[-1], table)
        self.log.start(table.id, guest_id, entries, _due_at(table), finished, practice)
        self._announce(table)
        return table

    def load(self, table_id: str) -> Table:
        steps = list(unfold(table_id, self.log.since_deal(table_id)))
        if not steps:
            raise NoSuchTable
        return steps[-1][1]

    def seated(self, table_id: str, guest_id: str | None) -> tuple[Table, int]:
        table = self.load(table_id)
        return table, seat_of(table, guest_id)

    def act(self, table_id: str, guest_id: str | None, version: int, action: str) -> Table:
        action = NEXT if action.strip().lower() == NEXT else parse_action(action)
        return self._move(table_id, guest_id, version, action)

    def undo(self, table_id: str, guest_id: str | None, version: int) -> Table:
        return self._move(table_id, guest_id, version, UNDO)

    def view_for_hint(self, table_id: str, guest_id: str | None) -> View:
        """Marks the hand as assisted, and gives what the caller knows."""
        while True:
            table, seat = self.seated(table_id, guest_id)
            entry = table.hint(seat)
            with suppress(LostRace):
                return (table if table.assisted else self.commit(table, entry)).hand.view(seat)

    def _move(self, table_id: str, guest_id: str | None, version: int, action: str) -> Table:
        while True:
            table, seat = self.seated(table_id, guest_id)
            if version > table.version:
                raise Stale
            if version < table.version and (move := self._first_move_after(table_id, version)):
                if is_repeat(move, seat, action):
                    return table
                raise Stale
            with suppress(LostRace):
                return self.commit(table, table.move(seat, action, self._rng))

    def configure(
        self, table_id: str, guest_id: str | None, rules: Rules | None, bots: Level | None
    ) -> Table:
        while True:
            table, seat = self.seated(table_id, guest_id)
            with suppress(LostRace):
                return self.commit(table, table.configure(seat, rules, bots))

    def play_for_bot(self, table: Table, action: str) -> Table:
        """The table after the bot's move; or as it now is, if something else came first."""
        try:
            return self.commit(table, table.move(table.hand.turn, action, self._rng))
        except LostRace:
            return self.load(table.id)

    def commit(self, table: Table, entry: Entry) -> Table:
        table = table.after(entry)
        self.log.append(table.id, [entry], _due_at(table), _finished(entry, table))
        self._announce(table)
        return table

    def steps_after(self, table_id: str, version: int) -> list[tuple[Entry, Table]]:
        """The next entries after a version, each with the table that it led to."""
        entries = self.log.since_deal(table_id, version + 1, until=version + EVENTS_AT_ONCE)
        return [step for step in unfold(table_id, entries) if step[0].version > version]

    def _first_move_after(self, table_id: str, version: int) -> Entry | None:
        while steps := self.steps_after(table_id, version):
            for entry, _ in steps:
                if entry.kind in MOVES:
                    return entry
                version = entry.version
        return None


def seat_of(table: Table, guest_id: str | None) -> int:
    if guest_id is None or guest_id not in table.players:
        raise NoSuchTable
    return table.players.index(guest_id)


def _due_at(table: Table) -> float | None:
    return time.time() if table.bot_to_move else None


def _finished(entry: Entry, table: Table) -> FinishedHand | None:
    if entry.kind == "acted" and table.hand.over:
        return FinishedHand(table.number, {**to_record(table.hand), "assisted": table.assisted})
    return None
