"""Reads a club's past scores from a CSV file, a workbook or pasted cells."""

from collections.abc import Iterator, Mapping
from datetime import date

from sheepshead.features.past_scores.reader.blocks import Layout, blocks_of, columns_of
from sheepshead.features.past_scores.reader.cells import Kind
from sheepshead.features.past_scores.reader.dating import settled
from sheepshead.features.past_scores.reader.findings import Findings, Found, Written
from sheepshead.features.past_scores.reader.grid import Sheet, within
from sheepshead.features.past_scores.reader.limits import MAX_BYTES
from sheepshead.features.past_scores.reader.score_list import read_list
from sheepshead.features.past_scores.reader.table_lines import read_table
from sheepshead.features.past_scores.reader.text_file import text_sheet
from sheepshead.features.past_scores.reader.understood import Sitting, Understood, Unreadable
from sheepshead.features.past_scores.reader.workbook import workbook_sheets

_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_WORKBOOK = b"\xd0\xcf\x11\xe0"


def read_scores(
    data: bytes, *, today: date, answers: Mapping[str, str] | None = None
) -> Understood:
    """Everything in the file is counted, noted as passed over, or asked about.

    `answers` are to the questions of earlier readings, and one may lead to another. Raises
    `Unreadable` for what only a change to the file can settle.
    """
    findings = Findings(answers or {})
    sheets = _sheets(data)
    for sheet in sheets:
        _read_sheet(sheet, findings)
    findings.ask_about_words()
    if not findings.sittings and not findings.questions:
        notes = "".join(f" {one.where}: {one.why}" for one in findings.pass_over.all()[:3])
        if any(map(_is_by_year, sheets)):
            raise Unreadable(
                "The scores have years but no dates. To bring in each year’s totals, write a date "
                "in the year’s place, such as 12/31/2019."
            )
        raise Unreadable(
            "No scores with names and dates were found. A sheet needs names across the top and "
            "dates down the side, or the other way round, or columns headed Date, Name and Score."
            + notes
        )
    written = [one.date for one in findings.sittings]
    dates = settled(written, today, findings) if written else {}
    if findings.questions:
        return Understood(questions=tuple(findings.questions.values()))
    sittings = tuple(_once_each(findings, dates))
    played = {name for sitting in sittings for name in sitting.scores}
    for name, where in findings.named_at.items():
        if name not in played:
            findings.pass_over(where, f"{name} has only zeros, and so did not play.")
    people = tuple(name for name in findings.named_at if name in played)
    return Understood(sittings, people, findings.pass_over.all(), findings.warn.all())


def _sheets(data: bytes) -> list[Sheet]:
    if len(data) > MAX_BYTES:
        raise Unreadable(f"The file is larger than {MAX_BYTES // 10**6} MB. Send it in parts.")
    if not data.strip():
        raise Unreadable("The file is empty.")
    if data.startswith(_OLD_OR_LOCKED_WORKBOOK):
        raise Unreadable(
            "The workbook is an old .xls, or has a password. Save it as .xlsx with none, or as CSV."
        )
    return workbook_sheets(data) if data.startswith(_ZIP) else [text_sheet(data)]


def _read_sheet(sheet: Sheet, findings: Findings) -> None:
    before = len(findings.sittings)
    for block in blocks_of(sheet, findings):
        read = read_list if block.layout is Layout.ROW_A_SCORE else read_table
        read(block, findings)
    if sheet.hidden and len(findings.sittings) > before:
        findings.warn(f"Sheet {sheet.name}", "It is hidden, and its scores were counted.")


def _is_by_year(sheet: Sheet) -> bool:
    rows = sheet.rows
    has_years = sum(len(columns_of(row, Kind.YEAR)) for row in rows) > 1
    return has_years and not any(columns_of(row, Kind.DATE) for row in rows)


def _once_each(findings: Findings, dates: Mapping[Written, date]) -> Iterator[Sitting]:
    """A workbook may have a sheet of all years beside a sheet for each."""
    seen: dict[object, Found] = {}
    for one in findings.sittings:
        first = seen.setdefault((dates[one.date], *sorted(one.scores.items())), one)
        if first is not one:
            same = f"It has the same date and scores as {within(first.where)}."
            if first.date.sheet != one.date.sheet:
                findings.pass_over(one.where, same)
                continue
            findings.warn(one.where, f"{same} Both were counted.")
        yield Sitting(dates[one.date], dict(one.scores), one.where)
