"""Cuts a sheet into blocks, each with one header and one layout."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from sheepshead.features.past_scores.reader import headings
from sheepshead.features.past_scores.reader.cells import Kind, kind_of
from sheepshead.features.past_scores.reader.dates import spelled_date
from sheepshead.features.past_scores.reader.findings import Findings, Written
from sheepshead.features.past_scores.reader.grid import Row, Sheet, quoted
from sheepshead.features.past_scores.reader.understood import Unreadable

_LOOK_AHEAD = 4


class Layout(Enum):
    ROW_A_NIGHT = auto()
    ROW_A_PERSON = auto()
    ROW_A_SCORE = auto()


@dataclass
class Block:
    sheet: Sheet
    layout: Layout
    header: Row
    years: dict[int, tuple[int, ...]]
    """For each of the sheet's rows, the year that the headings above it give."""
    rows: list[Row] = field(default_factory=list)

    def date_at(self, row: int, column: int, text: str, year: str = "") -> Written:
        where = self.sheet.cell(row, column)
        if not spelled_date(text):
            raise Unreadable(
                f"{where} has {quoted(text)} where a date should be. Write a date such as "
                "2020-03-27, or remove those scores."
            )
        return Written(text, where, self.sheet.name, headings.years_in(year) or self.years[row])


def columns_of(row: Row, *kinds: Kind) -> list[int]:
    return [column for column, text in row.cells.items() if kind_of(text) in kinds]


def has_scores(row: Row) -> bool:
    return any(
        kind_of(text) in (Kind.NUMBER, Kind.UNCLEAR) and not headings.is_total(text)
        for text in row.cells.values()
    )


def pass_over_row(sheet: Sheet, row: Row, why: str, findings: Findings) -> None:
    findings.pass_over(sheet.row(row.at), f"{quoted(next(iter(row.cells.values())))} {why}")


def blocks_of(sheet: Sheet, findings: Findings) -> list[Block]:
    """A header is the row, among those with no scores, that best fits the scores below them."""
    scored = [row for row in sheet.rows if has_scores(row)]
    years = dict(_years_by_row(sheet, scored[0].at if scored else 0))
    blocks: list[Block] = []
    above: list[Row] = []
    run: list[Row] = []
    seen = 0
    for row in sheet.rows:
        if seen == len(scored) or row is not scored[seen]:
            run.append(row)
            continue
        header = _header_among(run, scored[seen : seen + _LOOK_AHEAD]) if run else None
        if header is None and not blocks:
            header = _missing_header(row)
        if header and blocks and _words(header[1]) == _words(blocks[-1].header):
            pass_over_row(sheet, header[1], "starts the header again.", findings)
            run.remove(header[1])
        elif header:
            layout, top = header
            titles = [one for one in run if one.at < top.at]
            run = [one for one in run if one.at > top.at]
            if layout is Layout.ROW_A_SCORE and titles and is_a_date_alone(titles[-1]):
                run.insert(0, titles.pop())
            (blocks[-1].rows if blocks else above).extend(titles)
            blocks.append(Block(sheet, layout, top, years))
        (blocks[-1].rows if blocks else above).extend((*run, row))
        run, seen = [], seen + 1
    (blocks[-1].rows if blocks else above).extend(run)
    _pass_over_top(sheet, above, bool(blocks), findings)
    return blocks


def is_a_date_alone(row: Row) -> bool:
    return len(row.cells) == 1 and bool(columns_of(row, Kind.DATE))


def _words(row: Row) -> dict[int, str]:
    return {column: text.casefold() for column, text in row.cells.items()}


def _pass_over_top(sheet: Sheet, rows: list[Row], has_table: bool, findings: Findings) -> None:
    for row in rows:
        if columns_of(row, Kind.DATE) and len(columns_of(row, Kind.NUMBER)) > 2:
            raise Unreadable(f"{sheet.row(row.at)} has scores, but no row of names above it.")
        if has_table:
            pass_over_row(sheet, row, "is above the table of scores.", findings)
    if rows and not has_table:
        where = sheet.row(rows[0].at, rows[-1].at)
        findings.pass_over(where, "No scores with names and dates were found there.")


def _header_among(run: list[Row], below: list[Row]) -> tuple[Layout, Row] | None:
    numbers = set(columns_of(below[0], Kind.NUMBER, Kind.UNCLEAR))
    is_dated = any(columns_of(row, Kind.DATE) for row in below)
    if not columns_of(below[0], Kind.DATE) and _is_one_nights_header(run[-1], numbers):
        return Layout.ROW_A_NIGHT, run[-1]
    fits = [(fit, row) for row in run if (fit := _fit(row, numbers, is_dated))]
    if not fits:
        return None
    (_, layout), row = max(reversed(fits), key=lambda one: one[0][0])
    return layout, row


def _is_one_nights_header(row: Row, numbers: set[int]) -> bool:
    """A date, and then a different name over each of the numbers below."""
    dates, texts = columns_of(row, Kind.DATE), columns_of(row, Kind.WORDS)
    names = {row.cells[at] for at in numbers.intersection(texts)}
    is_named = len(names) == len(numbers) > 1 and not all(map(headings.is_known, names))
    return is_named and len(dates) == 1


def _fit(row: Row, numbers: set[int], is_dated: bool) -> tuple[tuple[int, int], Layout] | None:
    """How well the row heads those columns of numbers, and for which layout."""
    words = {headings.word(text) for text in row.cells.values()}
    dates = columns_of(row, Kind.DATE)
    texts = columns_of(row, Kind.WORDS)
    names = [column for column in texts if not headings.is_known(row.cells[column])]
    says_name, says_date = bool(words & headings.NAME), bool(words & headings.DATE)
    # Beside "Date" and other names, "April 2" is the second April.
    if dates and not (says_date and len(names) >= len(dates)):
        heads = len(numbers.intersection(dates))
        if heads or (len(dates) > 1 and not is_dated):
            return (2, heads), Layout.ROW_A_PERSON
        return None
    people = len(numbers.intersection(names))
    if says_name and people < 2 and numbers.intersection(texts) and len(row.cells) > 1:
        is_list = words & headings.SCORE or not is_dated or not people
        if is_list or words & (headings.NAME - {"players"}):
            return (1, len(numbers.intersection(texts)) + 2), Layout.ROW_A_SCORE
    heads = len({row.cells[column] for column in numbers.intersection(texts + dates)})
    if (says_date and heads) or (is_dated and heads > 1 and 2 * heads > len(numbers)):
        return (1, 2 * heads + says_date), Layout.ROW_A_NIGHT
    return None


def _missing_header(row: Row) -> tuple[Layout, Row] | None:
    """A date, a name and a number need no header to be understood."""
    meanings = {Kind.DATE: "date", Kind.WORDS: "name", Kind.NUMBER: "score"}
    cells = {column: meanings.get(kind_of(text), "") for column, text in row.cells.items()}
    if sorted(cells.values()) != sorted(meanings.values()):
        return None
    return Layout.ROW_A_SCORE, Row(row.at - 1, cells)


def _years_by_row(sheet: Sheet, first_score: int) -> Iterator[tuple[int, tuple[int, ...]]]:
    years = headings.years_in(sheet.name)
    for row in sheet.rows:
        text = " ".join(row.cells.values()) if len(row.cells) < 3 else ""
        # Below the titles, a year in a remark says nothing of the rows after it.
        is_heading = row.at < first_score or headings.is_total(text)
        if is_heading and not headings.says_total(text):
            years = headings.years_in(text) or years
        yield row.at, years
