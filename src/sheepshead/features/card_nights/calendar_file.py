"""Card nights as an iCalendar file (RFC 5545), to add to a calendar or subscribe to.

Each night is an event of its own, in UTC. So a calendar shows it in its reader's time, and one
night of a series can be moved or cancelled alone.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from string import punctuation
from typing import TYPE_CHECKING
from urllib.parse import quote

if TYPE_CHECKING:
    from icalendar import Component

MEDIA_TYPE = "text/calendar; charset=utf-8"

_REMINDER = timedelta(hours=2)
_REFRESH = timedelta(hours=6)
# A calendar needs an end, and a night has none. This allows for the breaks between rounds.
_A_HAND = timedelta(minutes=3)
_NOT_TEXT = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


@dataclass(frozen=True)
class Entry:
    """One night. A calendar knows it by `uid`, which never changes, and takes a change only if
    `sequence` has grown. `call` and `url` are whole links, and both times have an offset."""

    uid: str
    name: str
    starts: datetime
    changed: datetime
    sequence: int = 0
    rounds: int = 3
    hands: int = 20
    place: str = ""
    call: str = ""
    url: str = ""
    cancelled: bool = False


def calendar_file(name: str, entries: Iterable[Entry]) -> bytes:
    """The calendar called `name`. The same entries always give the same bytes."""
    # Imported here, so that it does not slow the server's start.
    from icalendar import Calendar, vDuration, vText

    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Sheepshead//Card nights//EN")
    # RFC 7986 names these two, but most calendars read only the older X- forms.
    for key in "name", "x-wr-calname":
        calendar.add(key, vText(_text(name)))
    calendar.add("refresh-interval", vDuration(_REFRESH), {"VALUE": "DURATION"})
    calendar.add("x-published-ttl", vDuration(_REFRESH))
    for component in [_event(entry) for entry in entries] or [_placeholder()]:
        calendar.add_component(component)
    return bytes(calendar.to_ical())


def _event(entry: Entry) -> "Component":
    from icalendar import Alarm, Event

    starts = entry.starts.astimezone(UTC)
    # Some calendars show a cancelled event like any other.
    summary = _text(f"Cancelled: {entry.name}" if entry.cancelled else entry.name)
    event = Event()
    event.add("uid", entry.uid)
    event.add("sequence", entry.sequence)
    # In a file with no METHOD, DTSTAMP is when the event last changed.
    event.add("dtstamp", entry.changed.astimezone(UTC))
    event.add("last-modified", entry.changed.astimezone(UTC))
    event.add("dtstart", starts)
    event.add("dtend", starts + min(entry.rounds * entry.hands * _A_HAND, timedelta(hours=12)))
    event.add("summary", summary)
    event.add("description", _text(_description(entry)))
    event.add("status", "CANCELLED" if entry.cancelled else "CONFIRMED")
    if entry.place or entry.call:
        event.add("location", _text(entry.place or entry.call))
    if entry.url:
        event.add("url", quote(entry.url, safe=punctuation))
    if not entry.cancelled:
        alarm = Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", summary)
        alarm.add("trigger", -_REMINDER)
        event.add_component(alarm)
    return event


def _description(entry: Entry) -> str:
    rounds = "1 round" if entry.rounds == 1 else f"{entry.rounds} rounds"
    call = entry.call and f"Join the call: {entry.call}"
    return "\n".join(filter(None, [f"{rounds} of {entry.hands} hands.", call, entry.url]))


def _placeholder() -> "Component":
    """A calendar must hold something, and a time zone shows nothing."""
    from icalendar import Timezone, TimezoneStandard

    standard = TimezoneStandard()
    standard.add("dtstart", datetime(1970, 1, 1))
    standard.add("tzoffsetfrom", timedelta())
    standard.add("tzoffsetto", timedelta())
    zone = Timezone()
    zone.add("tzid", "UTC")
    zone.add_component(standard)
    return zone


def _text(typed: str) -> str:
    """What icalendar leaves to us: it passes control characters, which the format forbids, and
    reads a backslash and N as a line break unless something invisible parts them."""
    return _NOT_TEXT.sub(" ", typed).replace("\\N", "\\\N{WORD JOINER}N")
