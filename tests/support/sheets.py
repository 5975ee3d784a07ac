"""Small sheets and workbooks of past scores, and what the reader makes of them."""

import io
import zipfile
from collections import Counter, defaultdict
from datetime import date
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

from sheepshead.features.past_scores.reader.grid import letters
from sheepshead.features.past_scores.reader.read import read_scores
from sheepshead.features.past_scores.reader.understood import Unreadable

SAMPLES = Path(__file__).parents[1] / "cases" / "sheets"
_SCHEMAS = "http://schemas.openxmlformats.org"


def read(file, answers=None):
    data = file.encode() if isinstance(file, str) else file
    return read_scores(data, today=date(2026, 6, 1), answers=answers)


def refusal(file):
    with pytest.raises(Unreadable) as refused:
        read(file)
    return str(refused.value)


def by_year(understood):
    years = defaultdict(Counter)
    for sitting in understood.sittings:
        years[str(sitting.date.year)].update(sitting.scores)
    return {year: dict(totals) for year, totals in years.items()}


def dates(understood):
    return [sitting.date.isoformat() for sitting in understood.sittings]


def workbook(sheets, parts=None):
    """Each sheet is a list of rows. A cell that starts with < is XML, with @ for its place."""
    listed = links = ""
    files = {}
    for number, (name, rows) in enumerate(sheets.items(), 1):
        listed += f'<sheet name="{name}" sheetId="{number}" r:id="r{number}"/>'
        links += (
            f'<Relationship Id="r{number}" Target="worksheets/sheet{number}.xml" '
            f'Type="{_SCHEMAS}/officeDocument/2006/relationships/worksheet"/>'
        )
        data = "".join(_row(at, row) for at, row in enumerate(rows, 1))
        files[f"xl/worksheets/sheet{number}.xml"] = (
            f"<worksheet><sheetData>{data}</sheetData></worksheet>"
        )
    files["xl/workbook.xml"] = (
        f'<workbook xmlns:r="{_SCHEMAS}/officeDocument/2006/relationships">'
        f"<sheets>{listed}</sheets></workbook>"
    )
    files["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    files["_rels/.rels"] = (
        '<Relationships><Relationship Id="r1" Target="xl/workbook.xml" '
        f'Type="{_SCHEMAS}/officeDocument/2006/relationships/officeDocument"/></Relationships>'
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for path, text in (files | (parts or {})).items():
            packed.writestr(path, text)
    return file.getvalue()


def _row(number, row):
    cells = (_cell(f"{letters(at)}{number}", value) for at, value in enumerate(row) if value != "")
    return f'<row r="{number}">{"".join(cells)}</row>'


def _cell(place, value):
    if not isinstance(value, str):
        return f'<c r="{place}"><v>{value}</v></c>'
    if value.startswith("<"):
        return value.replace("@", place)
    return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
