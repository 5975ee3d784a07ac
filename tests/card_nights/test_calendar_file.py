from dataclasses import replace
from datetime import datetime

from icalendar import Calendar

from sheepshead.features.card_nights.calendar_file import Entry, calendar_file

NIGHT = Entry(
    uid="k3x9",
    name="Friday cards",
    starts=datetime.fromisoformat("2027-02-05T19:00-06:00"),
    changed=datetime.fromisoformat("2027-01-02T08:00-06:00"),
    place="Parish hall",
    url="https://cards.example/card-nights/k3x9",
)


def lines(*entries, name="St. Anne"):
    return calendar_file(name, entries).decode().replace("\r\n ", "").split("\r\n")


def test_a_night_has_its_time_place_and_reminder():
    assert set(lines(NIGHT)) >= {
        "VERSION:2.0",
        "X-WR-CALNAME:St. Anne",
        "REFRESH-INTERVAL;VALUE=DURATION:PT6H",
        "UID:k3x9",
        "SEQUENCE:0",
        "DTSTAMP:20270102T140000Z",
        "DTSTART:20270206T010000Z",
        "DTEND:20270206T040000Z",
        "LOCATION:Parish hall",
        "URL:https://cards.example/card-nights/k3x9",
        "ACTION:DISPLAY",
        "TRIGGER:-PT2H",
    }


def test_a_night_with_no_place_is_at_its_call():
    assert "LOCATION:https://call.example/a" in lines(
        replace(NIGHT, place="", call="https://call.example/a")
    )


def test_a_cancelled_night_is_the_same_event_with_no_reminder():
    found = set(lines(replace(NIGHT, cancelled=True, sequence=2)))
    assert found >= {"UID:k3x9", "SEQUENCE:2", "STATUS:CANCELLED"}
    assert "SUMMARY:Cancelled: Friday cards" in found
    assert "BEGIN:VALARM" not in found


def test_what_people_type_stays_text():
    typed = "Jörg’s; 5¢, upstairs\r\nEND:VEVENT\rBEGIN:VEVENT\x00Hall\\North " + "♣" * 60
    entry = replace(NIGHT, name=typed, place=typed, call=typed, url=typed)
    file = calendar_file(typed, [entry])
    assert all(len(line) <= 75 and min(line) >= 32 for line in file.split(b"\r\n")[:-1])
    assert lines(entry, name=typed).count("END:VEVENT") == 1
    (event,) = Calendar.from_ical(file).walk("VEVENT")
    shown = "Jörg’s; 5¢, upstairs\nEND:VEVENT\nBEGIN:VEVENT Hall\\\u2060North " + "♣" * 60
    assert event["summary"] == event["location"] == shown


def test_a_calendar_with_no_nights_still_holds_a_component():
    assert [part.name for part in Calendar.from_ical(calendar_file("A", [])).subcomponents] == [
        "VTIMEZONE"
    ]
