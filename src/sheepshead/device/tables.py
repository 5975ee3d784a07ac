"""What the player can do at a table on the device. Each takes a request's fields as JSON gave
them, and gives what the server would answer."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from sheepshead.bots.levels import DEFAULT_LEVEL, LEVELS, Level
from sheepshead.device.bots import TimedBots
from sheepshead.device.log import DeviceLog
from sheepshead.game.clock import Clock
from sheepshead.game.commands import dealing, playing
from sheepshead.game.model.chairs import Chair
from sheepshead.game.model.entries import Entry
from sheepshead.game.model.kinds import DEVICE
from sheepshead.game.model.steps import Step
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import NotFound
from sheepshead.game.session import Session, run_at
from sheepshead.game.views import remarks
from sheepshead.game.views.events import EventWriter
from sheepshead.game.views.fields import Event, HandRecord, TableView
from sheepshead.game.views.off_book import NOT_FINISHED, OffBook, choice_off_book, plays_off_book
from sheepshead.game.views.table_view import record_of, table_view
from sheepshead.rules.actions import parse_action
from sheepshead.rules.errors import MalformedInput, quote
from sheepshead.rules.fields import read_list, read_whole_number, require
from sheepshead.rules.game import Length
from sheepshead.rules.options import Rules

if TYPE_CHECKING:
    from sheepshead.coach.hints import Hint
    from sheepshead.coach.off_book import WhyOffBook
    from sheepshead.coach.overview import GameOverview
    from sheepshead.device.coaching import GameGrader

Fields: TypeAlias = Mapping[str, Any]

PLAYER, CHAIR = "me", Chair(0)
"""The guest that a device's log names, and where that guest sits."""


class Tables:
    def __init__(self, log: DeviceLog, clock: Clock, rng: Random) -> None:
        self._log, self._session, self._bots = log, Session(log, clock, rng), TimedBots(clock)
        self._grader_of = lru_cache(maxsize=1)(_new_grader)
        self.profile: Fields = {}

    def start(self, fields: Fields) -> TableView:
        rules, rng = (
            Rules.from_json(require(fields, "request", "rules")["rules"]),
            self._session.rng,
        )
        length, bots = _length(fields) or Length(), _level(fields) or DEFAULT_LEVEL
        players = _players(fields)
        opened = dealing.undealt(DEVICE, PLAYER, rules, length, bots, players=players, rng=rng)
        return self._view(self._session.open(PLAYER, dealing.dealt_at_once(opened, rng)))

    def load(self, fields: Fields) -> TableView:
        table_id = str(require(fields, "request", "id", "rows")["id"])
        self._log.restore(table_id, cast(list[list[object]], read_list(fields["rows"], "rows")))
        return self.look(table_id, {})

    def look(self, table_id: str, fields: Fields) -> TableView:
        return self._view(self._session.visit(table_id, PLAYER))

    def act(self, table_id: str, fields: Fields) -> TableView:
        action = playing.move_in(fields.get("action"))
        return self._view(self._session.move(table_id, PLAYER, _version(fields), action))

    def undo(self, table_id: str, fields: Fields) -> TableView:
        return self._view(self._session.move(table_id, PLAYER, _version(fields), playing.UNDO))

    def move_a_bot(self, table_id: str, fields: Fields) -> TableView:
        """One move, if any is due, so that the player never waits behind several."""
        table = self._session.load(table_id)
        if waits_for_a_bot(table):
            view = table.hand.view(table.hand.turn)
            run = run_at(table, self._own("name"))
            action = run.styled(self._bots.choose(table.bots, view, run.seed))
            table = self._session.play_for_bots(table, [action])
        return self._view(table)

    def hint(self, table_id: str, fields: Fields) -> "Hint":
        from sheepshead.device import coaching

        about = parse_action(fields["about"]) if fields.get("about") else None
        return coaching.hint(self._session.ask_for_hint(table_id, PLAYER, about), about)

    def configure(self, table_id: str, fields: Fields) -> TableView:
        def decide(table: Table) -> Entry:
            rules = None if fields.get("rules") is None else Rules.from_json(fields["rules"])
            if changes := fields.get("rule_changes"):
                rules = (rules or table.next_rules).changed(require(changes, "change of rules"))
            how = _level(fields), _length(fields), _players(fields)
            return playing.configure(table, PLAYER, rules, *how)

        return self._view(self._session.request(table_id, PLAYER, decide))

    def leave(self, table_id: str, fields: Fields) -> dict[str, bool]:
        self._session.request(table_id, PLAYER, partial(playing.leave, guest_id=PLAYER))
        return {"left": True}

    def events(self, table_id: str, fields: Fields) -> list[Event]:
        table = self._session.visit(table_id, PLAYER)
        return self.events_of(self._session.steps_after(table, _count(fields, "since")))

    def events_of(self, steps: Sequence[Step]) -> list[Event]:
        return EventWriter(PLAYER).events(steps, self._own("name"), self._own("face"))

    def hands(self, table_id: str, fields: Fields) -> list[HandRecord]:
        finished = self._log.finished_hands(table_id, _count(fields, "first"))
        return [record_of(hand, CHAIR) for hand in finished]

    def remarks(self, table_id: str, fields: Fields) -> remarks.Remarks:
        is_on = self.profile.get("coach")
        heard = self.profile.get("remarks_heard") or () if is_on else remarks.KINDS
        return remarks.remarks_since(_count(fields, "since"), self.events(table_id, fields), heard)

    def overview(self, table_id: str, fields: Fields) -> "GameOverview":
        return self._grader_of(table_id).overview(self._log.finished_hands(table_id, 1))

    def off_book(self, table_id: str, fields: Fields) -> list[OffBook]:
        return plays_off_book(self._finished(table_id, fields))

    def why_off_book(self, table_id: str, fields: Fields) -> "WhyOffBook":
        from sheepshead.device import coaching

        ended, index = self._finished(table_id, fields), fields.get("index")
        choice = choice_off_book(ended, read_whole_number(index, "index"))
        return coaching.why_off_book(*choice, ended.bots)

    def _finished(self, table_id: str, fields: Fields) -> Table:
        if not (ended := self._log.after_hand(table_id, _count(fields, "number"))):
            raise NotFound(NOT_FINISHED)
        return ended

    def _view(self, table: Table) -> TableView:
        return table_view(table, PLAYER, self._own("name"), self._own("face"))

    def _own(self, setting: str) -> dict[str, str]:
        return {PLAYER: str(self.profile[setting])} if self.profile.get(setting) else {}


def waits_for_a_bot(table: Table) -> bool:
    return table.bot_to_move and not table.discarded


def _new_grader(table_id: str) -> "GameGrader":
    from sheepshead.device.coaching import GameGrader

    return GameGrader(CHAIR)


def _count(fields: Fields, name: str) -> int:
    return max(0, read_whole_number(fields.get(name, 0), name))


def _version(fields: Fields) -> int:
    return read_whole_number(fields.get("version"), "version")


def _players(fields: Fields) -> int | None:
    players = fields.get("players")
    return None if players is None else read_whole_number(players, "players")


def _length(fields: Fields) -> Length | None:
    return None if fields.get("length") is None else Length.from_json(fields["length"])


def _level(fields: Fields) -> Level | None:
    if (level := fields.get("bots")) not in (None, *LEVELS):
        raise MalformedInput(f'"bots" is one of {", ".join(LEVELS)}, not {quote(level)}.')
    return cast(Level | None, level)
