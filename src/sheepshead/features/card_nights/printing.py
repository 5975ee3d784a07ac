"""A round's seating, as it goes on the wall and on each table."""

from functools import lru_cache
from typing import NamedTuple

import segno

from sheepshead.features.card_nights.views import Board
from sheepshead.game.model.chairs import Chair, Chairs
from sheepshead.game.names import as_read
from sheepshead.rules.variant import VARIANTS

LINES_ON_A_PAGE = 35
"""Any more would be too low to write in."""


class Line(NamedTuple):
    """One hand on a blank sheet. People are given by their column."""

    number: int
    dealer: int
    sitting_out: list[Chair]


class Sheet(NamedTuple):
    """One printed page."""

    table: int
    names: list[str]
    hands: int
    lines: list[Line]
    qr_code: str
    """An `svg` element."""


def by_name(night: Board) -> list[tuple[str, int]]:
    """Each person in the latest round and their table, in the order of the alphabet."""
    places = [
        (name, table["number"])
        for latest in night["draws"][-1:]
        for table in latest["tables"]
        for chair, name in enumerate(table["players"])
        if chair not in table["left"]
    ]
    return sorted(places, key=lambda place: as_read(place[0]))


def printed_sheets(night: Board, site: str) -> list[Sheet]:
    """For the latest round. `site` is the address that the QR codes start with, ending in "/"."""
    sheets = []
    for table in (table for latest in night["draws"][-1:] for table in latest["tables"]):
        names = [name for chair, name in enumerate(table["players"]) if chair not in table["left"]]
        lines = [_line(deal, len(names)) for deal in range(table["hands"])]
        code = _qr_code(f"{site}pad/{table['pad']}")
        for first in range(0, len(lines), LINES_ON_A_PAGE):
            shown = lines[first : first + LINES_ON_A_PAGE]
            sheets.append(Sheet(table["number"], names, len(lines), shown, code))
    return sheets


def _line(deal: int, people: int) -> Line:
    dealer = Chair(deal % people)
    chairs = Chairs.dealt_by(dealer, people, min(people, max(VARIANTS)))
    return Line(deal + 1, dealer, chairs.sitting_out)


@lru_cache(maxsize=256)
def _qr_code(link: str) -> str:
    return segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff")
