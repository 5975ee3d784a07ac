"""Plays tables: a request goes in, and entries and events come out. The server, the tests and a
phone all drive this one. Its log, clock, randomness and bots are passed in."""

import zlib
from collections.abc import Callable, Mapping, Sequence, Set
from contextlib import suppress
from functools import partial
from random import Random
from typing import Protocol, TypeAlias

from sheepshead.bots.levels import Chooser, Level, bot_for
from sheepshead.game.clock import Clock
from sheepshead.game.commands import playing, timeouts
from sheepshead.game.failures import Conflict, Unavailable
from sheepshead.game.model.entries import MOVES, Acted, Entry, GroupChanged, Shuffled
from sheepshead.game.model.steps import Step, first_steps, step_from
from sheepshead.game.model.table import Table
from sheepshead.game.playing_on import Run, play_on
from sheepshead.game.refusals import SEAT_FREED, NoSuchTable, Stale
from sheepshead.game.regulars import regulars_at, styles_matter
from sheepshead.game.views.events import EventWriter
from sheepshead.game.views.fields import Event
from sheepshead.rules.actions import Action
from sheepshead.rules.view import View

Decide: TypeAlias = Callable[[Table], Entry | None]
"""A request: one of `game.commands`, given all but the table. It gives the entry to add, or None
if there is nothing left to do, or raises a `Refusal`. It may be asked more than once."""
Plan: TypeAlias = Callable[[Table], list[Step]]
"""Gives the steps to add after this table, and stores nothing."""

EVENTS_AT_ONCE = 100
TRIES = 30
"""How many races in a row a request may lose."""


class Log(Protocol):
    """Where a session keeps its tables, and who has been seen at them. Any method may raise
    `Unavailable`."""

    def start(self, steps: Sequence[Step]) -> None:
        """Stores a new table's first steps."""

    def append(self, steps: Sequence[Step]) -> None:
        """Returns once they are safe. Raises `Conflict`, and stores none, unless they come next."""

    def load(self, table_id: str) -> Table:
        """The table after its last entry. Raises `NoSuchTable`."""

    def steps(self, table_id: str, first: int, last: int) -> list[Step]:
        """Those that have these versions or any between, all of which are stored."""

    def notice(self, table: Table, guest_id: str) -> None:
        """The guest is here now. It is asked only where bots step in for the absent."""

    def present(self, table_id: str) -> Set[str]:
        """The guests who have been noticed lately."""


class Session:
    """It keeps nothing of its own, so any number may share a log: the log settles every race.

    Its requests give the table once their entries are stored. They raise a `Refusal` or
    `IllegalAction` having stored nothing, or `Unavailable` if the log cannot say."""

    def __init__(
        self, log: Log, clock: Clock, rng: Random, bots: Callable[[Level], Chooser] = bot_for
    ) -> None:
        """`rng` shuffles the cards, so for real play it must be a `SystemRandom`."""
        self.now, self.rng = clock, rng
        self._log, self._bots = log, bots

    def open(self, guest_id: str, *entries: Entry) -> Table:
        """A new table, with these as the first entries of its log."""
        steps = first_steps(self.rng.randbytes(10).hex(), entries, guest_id, self.now())
        self._log.start(steps)
        return steps[-1].table

    def load(self, table_id: str) -> Table:
        return self._log.load(table_id)

    def visit(self, table_id: str, guest_id: str) -> Table:
        """The table, for a guest who now counts as present. Raises `NoSuchTable` for outsiders."""
        table = self.load(table_id)
        if guest_id in table.group.removed and guest_id not in table.admitted:
            raise NoSuchTable("The host removed you from the table.")
        if guest_id in table.group.freed and guest_id not in table.admitted:
            raise NoSuchTable(SEAT_FREED)
        if guest_id not in table.admitted:
            raise NoSuchTable
        if table.kind.bots_step_in:
            # A log that takes no writes must not stop people from looking.
            with suppress(Unavailable):
                self._log.notice(table, guest_id)
                if guest_id in table.group.away:
                    return self.attend(table_id)
        return table

    def request(self, table_id: str, guest_id: str, decide: Decide) -> Table:
        """Carries out a request by a guest who is at the table, and whatever it makes due."""
        table = self._store(partial(self.visit, table_id, guest_id), self.plan(decide, guest_id))
        if table.kind.shared or table.deal is None:
            with suppress(Unavailable):
                return self.attend(table_id)
        return table

    def change(self, table_id: str, decide: Decide, actor: str | None = None) -> Table:
        """Like `request`, for an actor who need not be at the table."""
        return self._store(partial(self.load, table_id), self.plan(decide, actor))

    def move(self, table_id: str, guest_id: str, version: int, action: playing.Move) -> Table:
        """An action, `next`, `undo` or `rematch`, by a guest who has seen this version. Sending it
        again does nothing twice."""
        try:
            return self.request(table_id, guest_id, self.moving(guest_id, version, action))
        except Stale:
            return self.find_repeat(table_id, guest_id, version, action)

    def ask_for_hint(self, table_id: str, guest_id: str, about: Action | None = None) -> View:
        """Marks the hand as assisted, and gives all that the coach may know of it."""
        asking = partial(playing.hint, guest_id=guest_id, about=about)
        return self.request(table_id, guest_id, asking).view_of(guest_id)

    def attend(self, table_id: str) -> Table:
        """Does all that time has made due, other than the bots' moves."""
        while True:
            table = self.load(table_id)
            present = self._log.present(table_id) if table.kind.bots_step_in else set()
            now = self.now()
            if not (entry := timeouts.next_due(table, present, now, self.rng)):
                return table
            try:
                self._log.append([step_from(table, entry, None, now)])
            except Conflict:
                # Whoever got there first has either done this, or will attend in its turn.
                return self.load(table_id)

    def let_bots_play(self, table_id: str, guest_names: Mapping[str, str] | None = None) -> Table:
        """Has the bots think here and now, until it is a person's turn or the hand is over."""
        table = self.load(table_id)
        while table.bot_to_move:
            run = run_at(table, guest_names or {})
            table = self.play_for_bots(table, play_on(self._bots(table.bots), run))
        return table

    def play_for_bots(self, seen: Table, actions: Sequence[Action]) -> Table:
        """Stores as many of the actions as `plan_for_bots` still allows."""
        return self._store(partial(self.load, seen.id), self.plan_for_bots(seen, actions))

    def steps_after(self, table: Table, version: int) -> list[Step]:
        """Up to `EVENTS_AT_ONCE` of the steps from a version on to this table."""
        last = min(table.version, version + EVENTS_AT_ONCE)
        return self._log.steps(table.id, version + 1, last) if version < last else []

    def events(
        self, table_id: str, guest_id: str, since: int, names: Mapping[str, str]
    ) -> list[Event]:
        """What the guest is told of `steps_after` that version. `names` is by guest."""
        steps = self.steps_after(self.visit(table_id, guest_id), since)
        return EventWriter(guest_id).events(steps, names)

    # The parts of the requests above, for a caller that stores their steps in its own time.

    def moving(self, guest_id: str, version: int, action: playing.Move) -> Decide:
        """It raises `Stale` if the game has moved since that version: see `find_repeat`."""

        def decide(table: Table) -> Entry | None:
            if not table.version_of_last_move <= version <= table.version:
                raise Stale
            return playing.move(table, guest_id, action, self.now(), self.rng)

        return decide

    def find_repeat(
        self, table_id: str, guest_id: str, version: int, action: playing.Move
    ) -> Table:
        """The table, if this very move was the first after that version. Otherwise `Stale`."""
        table = self.visit(table_id, guest_id)
        later = (
            step.entry
            for since in range(version, table.version, EVENTS_AT_ONCE)
            for step in self.steps_after(table, since)
        )
        first = next((entry for entry in later if isinstance(entry, MOVES)), None)
        if first and playing.is_repeat(first, table.chair_of(guest_id), action):
            return table
        raise Stale

    def plan(self, decide: Decide, actor: str | None) -> Plan:
        """The request's entry, and then the deal if that was all that the table waited for."""

        def steps_for(table: Table) -> list[Step]:
            if not (entry := decide(table)):
                return []
            now = self.now()
            step = step_from(table, entry, actor, now)
            may_deal = isinstance(entry, GroupChanged | Shuffled)
            if may_deal and (deal := timeouts.deal_due(step.table, now, self.rng)):
                return [step, step_from(step.table, deal, None, now)]
            return [step]

        return steps_for

    def plan_for_bots(self, seen: Table, actions: Sequence[Action]) -> Plan:
        """The actions that bots chose at the table `seen`: none if its hand has moved on since,
        and only so long as it is a bot's turn, since a player may have come back."""

        def steps_for(table: Table) -> list[Step]:
            steps: list[Step] = []
            now = self.now()
            for action in actions if table.deal == seen.deal else ():
                if not table.bot_to_move:
                    break
                steps.append(step_from(table, Acted(seat=table.turn, action=action), None, now))
                table = steps[-1].table
            return steps

        return steps_for

    def _store(self, load: Callable[[], Table], plan: Plan) -> Table:
        for _ in range(TRIES):
            table = load()
            with suppress(Conflict):
                if not (steps := plan(table)):
                    return table
                self._log.append(steps)
                return steps[-1].table
        raise Conflict


def run_at(table: Table, guest_names: Mapping[str, str]) -> Run:
    """The moves that bots now owe. Its seed is made of public facts, so it holds no hidden card.
    The members' names say which regular is which, and are needed only if `styles_matter`."""
    seed = zlib.crc32(f"{table.id} {table.number}".encode())
    regulars = regulars_at(table, guest_names) if styles_matter(table) else {}
    styles = tuple(
        regulars[chair].style if chair in regulars else None for chair in table.chairs.by_seat
    )
    return Run(table.hand, table.seats_of_bots, seed, styles)
