"""Brings all that earlier versions stored into one form, so that no reader has to know another.

Only the rules can tell from which card a hand's score was settled, so it asks them."""

from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from alembic import op

from sheepshead.coach.settled import settled_from
from sheepshead.formats.records import from_record

revision = "8"
down_revision = "7"

ROWS_AT_ONCE = 500

Row = dict[str, Any]

_JSON = sa.JSON(none_as_null=True)
_entries = sa.table(
    "entries", *map(sa.column, ("table_id", "version", "kind")), sa.column("payload", _JSON)
)
_hands = sa.table("hands", *map(sa.column, ("table_id", "number")), sa.column("record", _JSON))
_results = sa.table(
    "results",
    *map(sa.column, ("guest_id", "table_id", "number")),
    *(sa.column(name, _JSON) for name in ("summary", "grades")),
)
_tries = sa.table("puzzle_tries", *map(sa.column, ("guest_id", "puzzle_id", "rating", "tried_at")))
_solvers = sa.table("solvers", *map(sa.column, ("guest_id", "rating")))


def upgrade() -> None:
    if op.get_bind().dialect.name == "postgresql":
        # An older server may still be running. Its writes must fail, or tables would lose people.
        op.execute(
            "ALTER TABLE entries ADD CONSTRAINT one_form"
            " CHECK (kind = 'acted' OR payload -> 'company' IS NULL) NOT VALID"
        )
    with_people = _entries.c.kind.in_(["opened", "dealt", "seated", "company"])
    _rewrite(sa.select(_entries).where(with_people), _entries, ["table_id", "version"], _entry)
    unmarked = _hands.c.record["assisted"].as_boolean().is_(None)
    _rewrite(sa.select(_hands).where(unmarked), _hands, ["table_id", "number"], _hand)
    _rewrite(_results_with_records(), _results, ["guest_id", "table_id", "number"], _result)
    _rewrite(_last_tries(), _tries, ["guest_id", "puzzle_id"], _last_try)


def _rewrite(
    query: sa.Select[Any], table: sa.TableClause, key: list[str], changes: Callable[[Row], Row]
) -> None:
    """Gives each row of the query the values that `changes` names, a batch at a time."""
    connection, columns = op.get_bind(), [table.c[name] for name in key]
    update = table.update().where(*(each == sa.bindparam(f"key_{each.name}") for each in columns))
    query = batch = query.order_by(*columns).limit(ROWS_AT_ONCE)
    while rows := [dict(row) for row in connection.execute(batch).mappings()]:
        changed = [
            {**values, **{f"key_{name}": row[name] for name in key}}
            for row in rows
            if not (values := changes(row)).items() <= row.items()
        ]
        if changed:
            connection.execute(update, changed)
        batch = query.where(sa.tuple_(*columns) > tuple(rows[-1][name] for name in key))


def _entry(row: Row) -> Row:
    payload = dict(row["payload"])
    group, practice = payload.pop("company", None), payload.pop("practice", False)
    payload["group"] = _group(group, payload["players"]) if group else None
    if "day" in payload:
        payload["deal_set"] = payload.pop("day")
    if row["kind"] in ("opened", "dealt"):
        payload.setdefault("kind", "friends" if group else "practice" if practice else "solo")
    if row["kind"] == "dealt" and payload.get("earned") is None:
        totals = zip(payload["players"], payload.get("totals") or (), strict=False)
        payload["earned"] = {guest: total for guest, total in totals if guest and group}
    return {"kind": "group" if row["kind"] == "company" else row["kind"], "payload": payload}


def _group(stored: Row, players: list[str | None]) -> Row:
    here = dict.fromkeys([*filter(None, players), *stored["coming"], *stored["watchers"]])
    group = {"arrivals": list(here), **stored}
    group["counts_for"] = group.pop("club", None)
    return group


def _hand(row: Row) -> Row:
    return {"record": {**row["record"], "assisted": False}}


def _results_with_records() -> sa.Select[Any]:
    same = (_hands.c.table_id == _results.c.table_id) & (_hands.c.number == _results.c.number)
    return sa.select(_results, _hands.c.record).outerjoin(_hands, same)


def _result(row: Row) -> Row:
    grades = row["grades"]
    if any("settled" not in grade for grade in grades or ()):
        first = settled_from(from_record(row["record"]).view(row["summary"]["seat"]))
        grades = [
            {**grade, "settled": first is not None and grade["index"] >= first} for grade in grades
        ]
    return {"summary": {"players": 5, "day": None, **row["summary"]}, "grades": grades}


def _last_tries() -> sa.Select[Any]:
    later = _tries.alias()
    is_last = ~sa.exists().where(
        later.c.guest_id == _tries.c.guest_id, later.c.tried_at > _tries.c.tried_at
    )
    return (
        sa.select(_tries, _solvers.c.rating.label("present_rating"))
        .join(_solvers, _solvers.c.guest_id == _tries.c.guest_id)
        .where(is_last)
    )


def _last_try(row: Row) -> Row:
    """A merge could leave the other guest's rating on it."""
    return {"rating": round(row["present_rating"])}
