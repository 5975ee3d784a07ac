"""Standings as a file that a spreadsheet opens with a double click."""

import csv
import io
import re
from collections.abc import Iterable

from sheepshead.clubs.seasons import Standing

_NOT_READ_AS_TEXT = re.compile(
    r"[\W\d_]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d",
    re.IGNORECASE,
)
"""Formulas, numbers, truth values and dates, such as a second member called April."""


def as_csv(standings: Iterable[Standing]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(("name", "total", "hands", "picks", "picks_won"))
    for one in standings:
        name = "'" * bool(_NOT_READ_AS_TEXT.match(one["name"])) + one["name"]
        # Where lists are split at semicolons, what follows one would start a cell.
        name = re.sub(r";(?=[\s\"]*[=+@-])", ";'", name)
        writer.writerow((name, one["total"], one["hands"], one["picks"], one["picks_won"]))
    # Excel reads UTF-8 only after a byte order mark.
    return text.getvalue().encode("utf-8-sig")
