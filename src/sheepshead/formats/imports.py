"""What someone has brought, a file of records or some review links, as hands to review."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any
from urllib.parse import unquote

from sheepshead.formats.records import read_file
from sheepshead.formats.review_links import code_for, open_code
from sheepshead.formats.working import working_for
from sheepshead.rules.errors import IllegalAction, MalformedInput
from sheepshead.rules.hand import Hand
from sheepshead.rules.seats import Seat

MAX_RECORDS = 1000

_LINK = re.compile(
    r"(?:(?<=/review/)|(?<![\w-])(?=\d-\d{3}-\d+-[A-Z2-7]{8}))([A-Za-z0-9-]+)(?:#(\d{1,3}))?"
)
"""A review's address, or its code alone, and the moment that it points to."""
_ANY_ADDRESS = re.compile(r"https?://")


@dataclass(frozen=True)
class Imported:
    code: str
    working: str | None
    moment: int | None = None
    """What followed the `#` of a review link."""


def links_to_records(
    data: bytes, skip: int = 0, count: int = MAX_RECORDS + 1
) -> list[Imported] | MalformedInput | IllegalAction:
    """The hands in a file of records, or in text with review links: up to `count` of them, after
    the first `skip`. An error is returned and not raised, since this runs in a worker, which would
    not pass on its message."""
    try:
        found = list(islice(_hands_in(data, skip), count))
    except (MalformedInput, IllegalAction) as error:
        return error
    if skip + len(found) > MAX_RECORDS:
        return MalformedInput(f"The file has more than {MAX_RECORDS:,} records. Split it.")
    return found


def _hands_in(data: bytes, skip: int) -> Iterator[Imported]:
    text = data.decode(json.detect_encoding(data), "replace")
    # Every record has a brace, and its notes may quote a link.
    if "{" not in text:
        # A mail program may have wrapped the link in one of its own.
        if links := dict.fromkeys(_LINK.findall(unquote(text))):
            return (
                _from_link(code, moment, number, len(links))
                for number, (code, moment) in islice(enumerate(links, 1), skip, None)
            )
        if _ANY_ADDRESS.search(text):
            raise MalformedInput("That is not a review’s link. One has /review/ in it.")
        if text.strip() and not text.lstrip().startswith("["):
            raise MalformedInput("That is neither a review link nor a hand record.")
    return (_from_record(*each) for each in read_file(data, skip))


def _from_link(code: str, moment: str, number: int, links: int) -> Imported:
    try:
        states, seat = open_code(code)
    except MalformedInput as error:
        raise MalformedInput(f"Link {number}: {error}" if links > 1 else str(error)) from None
    return Imported(code, _working_of(states[-1], seat), int(moment) if moment else None)


def _from_record(record: dict[str, Any], states: list[Hand]) -> Imported:
    hand, named = states[-1], record.get("seat")
    seat = Seat(named if type(named) is int and 0 <= named < hand.rules.seats else 0)
    return Imported(code_for(hand, seat), _working_of(hand, seat))


def _working_of(hand: Hand, seat: Seat) -> str | None:
    if not (result := hand.result):
        return None
    return working_for(result.working, result.scores[seat], seat not in result.picking_side)
