"""A CSV file, or pasted cells, as a sheet."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress

from sheepshead.features.past_scores.reader.cells import Kind, kind_of
from sheepshead.features.past_scores.reader.grid import Room, Sheet
from sheepshead.features.past_scores.reader.understood import Unreadable

_SEPARATORS = "\t;,|"
_SAMPLE_LETTERS = 100_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""A few names are too little for the library to tell more than these apart."""


def text_sheet(data: bytes) -> Sheet:
    text = _as_text(data)
    separator = max(_SEPARATORS, key=lambda one: _values_found(text[:_SAMPLE_LETTERS], one))
    return Sheet("", list(Room().rows(_lines(text, separator))))


def _as_text(data: bytes) -> str:
    from charset_normalizer import from_bytes

    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    best = found.best()
    if best is None or "\0\0" in str(best):
        raise Unreadable("The file is neither text nor a workbook. Save it as CSV or .xlsx.")
    return str(best)


def _values_found(sample: str, separator: str) -> int:
    """The right separator is the one that sets the most numbers and dates apart."""
    found = 0
    with suppress(Unreadable):
        for line in _lines(sample, separator):
            kinds = [kind_of(cell.strip()) for cell in line if cell]
            found += (len(line) > 1) * (kinds.count(Kind.NUMBER) + kinds.count(Kind.DATE))
    return found


def _lines(text: str, separator: str) -> Iterator[list[str]]:
    # Unless it is strict, a quotation mark that is never closed swallows the rows after it.
    lines = io.StringIO(text, newline="")
    read = 0
    try:
        for line in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            read += 1
            yield line
    except csv.Error:
        raise Unreadable(
            f"Row {read + 1} has a quotation mark out of place, or a cell that is far too long."
        ) from None
