"""Planning a card night, changing the plan, and planning the next of a series. The caller holds
the club."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from sheepshead.features.card_nights.draw import hands_dealt
from sheepshead.features.card_nights.night import Night
from sheepshead.features.card_nights.repeats import describe, local
from sheepshead.features.card_nights.rows import add_night, store_night
from sheepshead.features.card_nights.schema import card_nights, night_people
from sheepshead.features.clubs.club import new_id
from sheepshead.formats.figures import counted
from sheepshead.game.refusals import Illegal, TooMany
from sheepshead.rules.errors import MalformedInput

MAX_AHEAD = 100
"""Nights that a club has planned, and that have not started."""
MAX_REPEATING = 10

_nights = card_nights.c


def plan(connection: Connection, club_id: str, asked: Mapping[str, Any], now: float) -> Night:
    """`asked` has fields of a `Night`. Its `starts` may have no offset if it has a `zone`."""
    if _count(connection, _nights.club_id == club_id, _nights.starts_at > now) >= MAX_AHEAD:
        raise TooMany(f"The club has {MAX_AHEAD} nights planned, which is the limit.")
    starts, night_id = _in_zone(asked["starts"], asked.get("zone")), new_id()
    night = Night(
        **{**asked, "starts": starts},
        id=night_id,
        club_id=club_id,
        first=starts,
        series=night_id,
        changed_at=now,
        board_key=new_id(),
    )
    _check(connection, night)
    add_night(connection, night)
    return night


def change(
    connection: Connection, night: Night, asked: Mapping[str, Any], only_this: bool, now: float
) -> Night:
    """The repeats follow the change, unless it is for `only_this` night."""
    if only_this:
        night = plan_the_next(connection, night, now)
        asked = {name: value for name, value in asked.items() if name != "repeat"}
    after = replace(night, **asked)
    after = replace(after, starts=_in_zone(after.starts, after.zone))
    if _timing(after) != _timing(night):
        after = replace(after, first=after.starts)
    if after != night or _timing(after) != _timing(night):
        after = replace(after, edition=night.edition + 1, changed_at=now)
    _check(connection, after)
    store_night(connection, after)
    return plan_the_next(connection, after, now) if after.is_over(now) else after


def plan_the_next(connection: Connection, night: Night, now: float) -> Night:
    """If the night repeats, stores the next one. Gives this one, which then repeats no more."""
    if later := next(night.later_nights(now), None):
        add_night(connection, later := replace(later, id=new_id(), board_key=new_id()))
        _hand_on_pins(connection, night, later)
        store_night(connection, night := replace(night, repeat=None))
    return night


def _hand_on_pins(connection: Connection, night: Night, later: Night) -> None:
    people = night_people.c
    pins = select(people.member_id, people.pinned).filter_by(night_id=night.id)
    for pin in connection.execute(pins.where(people.pinned.is_not(None))).mappings().all():
        row = {"id": new_id(), "night_id": later.id, "here": False, "on_pad": "absent"}
        connection.execute(night_people.insert(), row | dict(pin))


def _timing(night: Night) -> tuple[str, str | None, str | None]:
    return night.starts.isoformat(), night.zone, night.repeat


def _in_zone(starts: datetime, zone: str | None) -> datetime:
    if starts.tzinfo:
        return local(starts, zone)
    if not zone:
        raise MalformedInput('Give "starts" an offset, as in 2027-02-05T19:00-06:00, or a "zone".')
    there = starts.replace(tzinfo=local(starts.replace(tzinfo=UTC), zone).tzinfo)
    # By way of UTC, an hour that the clocks skip becomes the one after it.
    return local(there.astimezone(UTC), zone)


def _check(connection: Connection, night: Night) -> None:
    hands_dealt(5, night.hands)
    if night.rounds < night.drawn:
        raise Illegal(f"The night has had {counted(night.drawn, 'round')} drawn already.")
    if night.cancelled and (night.drawn or night.ended):
        raise Illegal("This night has begun. End it, or take its rounds back before you cancel it.")
    if night.ended and not night.drawn:
        raise Illegal("No round has been drawn. To call the night off, cancel it.")
    if not night.repeat:
        return
    describe(night.first, night.repeat)
    if _count(connection, _nights.series == night.series, _nights.turn > night.turn):
        raise Illegal("The next night is planned already. Change how it repeats there.")
    others = _nights.club_id == night.club_id, _nights.id != night.id, _nights.repeat.is_not(None)
    if _count(connection, *others) >= MAX_REPEATING:
        raise TooMany(f"The club has {MAX_REPEATING} nights that repeat, which is the limit.")


def _count(connection: Connection, *conditions: ColumnElement[bool]) -> int:
    query = select(func.count()).select_from(card_nights).where(*conditions)
    return connection.execute(query).scalar_one()
