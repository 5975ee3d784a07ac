"""The page's requests, answered as the server answers them (see docs/http.md).

A request is `{"path": "/api/…", "body": {…}, "profile": {…}}`. With no `body` it is a GET.
`profile` is the player's settings, and the last one sent holds. Three paths are the device's own:

- `/load` takes a stored game, as its `id` and all its `rows`.
- `/api/tables/{id}/bot` makes one bot's move. No bot moves otherwise.
- `/warm` loads the network and the coach, so that their first use need not.

The answer is a `Reply`. Its `change` must be stored before any of it is shown.
"""

import json
from collections.abc import Callable
from importlib import import_module
from random import Random
from typing import Any, TypedDict
from urllib.parse import parse_qsl, urlsplit

from pydantic_core import to_json

from sheepshead.bots.levels import Level
from sheepshead.device.bots import load_expert
from sheepshead.device.log import DeviceLog
from sheepshead.device.tables import Fields, Tables, waits_for_a_bot
from sheepshead.formats.review_links import open_code
from sheepshead.game.clock import Clock
from sheepshead.game.failures import Damaged
from sheepshead.game.model.rows import Row
from sheepshead.game.model.steps import Step
from sheepshead.game.refusals import STATUS, NotFound, Refusal
from sheepshead.game.views.fields import Event
from sheepshead.rules.errors import IllegalAction, MalformedInput
from sheepshead.rules.fields import read_whole_number, require

_AT_A_TABLE: dict[tuple[str, ...], Callable[[Tables, str, Fields], object]] = {
    ("GET",): Tables.look,
    ("GET", "events"): Tables.events,
    ("GET", "hands"): Tables.hands,
    ("GET", "remarks"): Tables.remarks,
    ("GET", "overview"): Tables.overview,
    ("GET", "off-book"): Tables.off_book,
    ("GET", "off-book", "why"): Tables.why_off_book,
    ("POST", "actions"): Tables.act,
    ("POST", "undo"): Tables.undo,
    ("POST", "hint"): Tables.hint,
    ("POST", "settings"): Tables.configure,
    ("POST", "leave"): Tables.leave,
    ("POST", "bot"): Tables.move_a_bot,
}
_NEEDS_A_SIGNAL = "That needs a signal. The game on this device cannot do it."


class HandToUpload(TypedDict):
    """The browser keeps it until the server has it, so every later release must take it."""

    format: int
    id: str
    number: int
    record: dict[str, Any]
    players: int
    bots: Level
    length: dict[str, int]
    finished_at: float


class Change(TypedDict):
    id: str
    rows: list[Row]
    """To add to that table's stored log."""
    events: list[Event]
    """One for each row."""
    finished: list[HandToUpload]


class Reply(TypedDict):
    status: int
    body: object
    change: Change | None
    bot_to_move: bool
    """At the table that the request was about."""


class Device:
    def __init__(self, clock: Clock, rng: Random) -> None:
        """`rng` shuffles the cards, so for real play it must be a `SystemRandom`."""
        self._log = DeviceLog()
        self._tables = Tables(self._log, clock, rng)
        self._table_id: str | None = None

    def answer(self, request: str) -> str:
        """Takes and gives JSON. A request that is refused has changed nothing."""
        self._table_id = None
        try:
            status, body = self._route(require(json.loads(request), "request", "path"))
        except Refusal as error:
            status, body = _refusal(error.code, str(error))
        except IllegalAction as error:
            status, body = _refusal("illegal", str(error))
        except (MalformedInput, json.JSONDecodeError) as error:
            status, body = _refusal("malformed", str(error))
        except Damaged as error:
            status, body = _refusal("unavailable", f"The stored game is damaged: {error}.")
        steps, about = self._log.take_new(), self._table_id
        reply = Reply(
            status=status,
            body=body,
            change=self._change(steps) if steps else None,
            bot_to_move=about is not None and waits_for_a_bot(self._log.load(about)),
        )
        return to_json(reply).decode()

    def _route(self, request: Fields) -> tuple[int, object]:
        if request.get("profile") is not None:
            self._tables.profile = require(request["profile"], "profile")
        address, body = urlsplit(str(request["path"])), request.get("body")
        fields = dict(parse_qsl(address.query)) if body is None else require(body, "body")
        match ["GET" if body is None else "POST", *address.path.split("/")[1:]]:
            case ["POST", "api", "tables"]:
                view = self._tables.start(fields)
                self._table_id = view["id"]
                return 201, view
            case ["POST", "load"]:
                view = self._tables.load(fields)
                self._table_id = view["id"]
                return 200, view
            case [method, "api", "tables", table_id, *rest] if (method, *rest) in _AT_A_TABLE:
                self._table_id = self._log.load(table_id).id
                return 200, _AT_A_TABLE[method, *rest](self._tables, table_id, fields)
            case ["GET", "api", "reviews", code, *rest]:
                return 200, _of_a_review(code, rest, fields)
            case ["POST", "warm"]:
                load_expert()
                import_module("sheepshead.device.coaching")
                return 200, None
        raise NotFound(_NEEDS_A_SIGNAL)

    def _change(self, steps: list[Step]) -> Change:
        return Change(
            id=steps[0].table.id,
            rows=[step.row() for step in steps],
            events=self._tables.events_of(steps),
            finished=[_to_upload(step) for step in steps if step.ends_a_hand],
        )


def _to_upload(step: Step) -> HandToUpload:
    table = step.table
    return HandToUpload(
        format=1,
        id=table.id,
        number=table.number,
        record=step.finished_hand().record,
        players=len(table.players),
        bots=table.bots,
        length=table.length.to_json(),
        finished_at=step.at,
    )


def _of_a_review(code: str, part: list[str], fields: Fields) -> object:
    from sheepshead.device import coaching
    from sheepshead.game.views import review

    match part:
        case []:
            return review.review_of(code)
        case ["record"]:
            return review.record_in(code)
        case ["decisions", index]:
            choice = review.choice_at(*open_code(code), read_whole_number(index, "index"))
            return coaching.decision(*choice)
        case ["overview"]:
            return coaching.overview(code, fields.get("others", "").split("."))
    raise NotFound(_NEEDS_A_SIGNAL)


def _refusal(code: str, detail: str) -> tuple[int, object]:
    return STATUS[code], {"code": code, "detail": detail}
