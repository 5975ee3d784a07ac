"""Standings as a file that a spreadsheet opens with a double click."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from datetime import date

from sheepshead.features.clubs.seasons import NightByNight, Standing
from sheepshead.server.workers.slices import Slices

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_FORMULA = re.compile(r"""[\s"']*[=+@-]|#[a-z]|(true|false)$""")
_WORD = re.compile(r"[^\W\d_]+")
_AFTER_A_NUMBER = re.compile(r"(?<=\d)(\s*[ap]m?|e|t|z|st|nd|rd|th)(?![^\W\d_])")
"""The letters of 3 pm, 1e5 and May 2nd."""


def as_csv(standings: Sequence[Standing], by_night: Mapping[str, NightByNight]) -> Slices[bytes]:
    """`by_night` has each member's scores under the member's key."""
    played: set[int] = set()
    for one in standings:
        played.update(by_night.get(one["key"], NightByNight()).days)
        yield
    days = sorted(played)
    # Excel reads UTF-8 only after a byte order mark.
    sheet = io.BytesIO()
    writer = csv.writer(codecs.getwriter("utf-8-sig")(sheet))
    writer.writerow(("name", "total", "hands", "picks", "picks_won", *map(date.fromordinal, days)))
    for one in standings:
        name = "'" * _would_be_misread(one["name"]) + one["name"]
        # Where lists are split at semicolons, what follows one would start a cell.
        name = re.sub(r";(?=[\s\"]*[=+@-])", ";'", name)
        scores = map(by_night.get(one["key"], NightByNight()).by_day().get, days)
        writer.writerow((name, one["total"], one["hands"], one["picks"], one["picks_won"], *scores))
        yield
    return sheet.getvalue()


def unguarded(cell: str) -> str:
    """The name that `as_csv` writes as this cell."""
    name = re.sub(r";'(?=[\s\"]*[=+@-])", ";", cell)
    return name[1:] if name.startswith("'") and _would_be_misread(name[1:]) else name


def _would_be_misread(name: str) -> bool:
    """Whether a spreadsheet would take the name for a formula, a truth value, a number or a date,
    as it does "April 2"."""
    plain = unicodedata.normalize("NFKC", name).lower()
    words = _WORD.findall(_AFTER_A_NUMBER.sub("", plain))
    is_a_value = any(map(str.isdigit, plain)) and all(map(_is_a_month, words))
    return is_a_value or _FORMULA.match(plain) is not None


def _is_a_month(word: str) -> bool:
    """Whether Excel reads it as a month. Three or more first letters do, so Marc but not Mark."""
    return len(word) >= 3 and any(month.startswith(word) for month in _MONTHS)
