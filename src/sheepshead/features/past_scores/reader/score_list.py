"""Reads a list with a row for each score."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from sheepshead.features.past_scores.reader import headings
from sheepshead.features.past_scores.reader.blocks import (
    Block,
    columns_of,
    has_scores,
    is_a_date_alone,
    pass_over_row,
)
from sheepshead.features.past_scores.reader.cells import Kind, kind_of, not_a_score, number_in
from sheepshead.features.past_scores.reader.dates import spelled_date
from sheepshead.features.past_scores.reader.findings import Findings, Written
from sheepshead.features.past_scores.reader.grid import quoted, within
from sheepshead.features.past_scores.reader.limits import MAX_SCORE
from sheepshead.features.past_scores.reader.roles import Role, roles_of
from sheepshead.features.past_scores.reader.table import key_column
from sheepshead.features.past_scores.reader.totals import Totals
from sheepshead.features.past_scores.reader.understood import Unreadable

_SMALLEST_TABLE = 4


class _Columns(NamedTuple):
    date: int
    """-1 where dates stand in rows of their own."""
    name: int
    score: int
    year: int
    tables: list[int]


class _Entry(NamedTuple):
    row: int
    name: str
    score: int


def read_list(block: Block, findings: Findings) -> None:
    sheet = block.sheet
    if not spelled_date(sheet.name) and not any(columns_of(row, Kind.DATE) for row in block.rows):
        for at, text in block.header.cells.items():
            if headings.word(text) == "date" and at in block.rows[0].cells:
                block.date_at(block.rows[0].at, at, block.rows[0].cells[at])
        findings.pass_over(sheet.row(block.header.at, block.rows[-1].at), "There are no dates.")
        return
    columns = _columns(block, findings)
    groups, stated = _groups(block, columns, findings)
    labels: dict[str, tuple[str, str]] = {}
    sums = []
    for _, entries in groups:
        sums.append(_added(entries))
        for row, name, _ in entries:
            if name not in labels:
                labels[name] = (name, sheet.cell(row, columns.name))
    roles = roles_of(labels, sums, findings)
    names = {text: findings.person(*labels[text]) for text in labels if roles[text] is Role.PERSON}
    totals = Totals()
    for date, entries in groups:
        for row, name, _ in entries:
            if name not in names:
                why = f"{quoted(name)} is not a person." if name else "It has no name."
                findings.pass_over(sheet.row(row), why)
        theirs = [one._replace(name=names[one.name]) for one in entries if one.name in names]
        for table in _tables(theirs):
            totals.add(date, _added(table))
            findings.add(date, _added(table), sheet.row(table[0].row, table[-1].row))
    for label, (row, name, score) in stated:
        if name in names:
            totals.state(label, {names[name]: score}, {names[name]: sheet.cell(row, columns.score)})
    totals.check(findings)


def _columns(block: Block, findings: Findings) -> _Columns:
    sheet, header = block.sheet, block.header
    words = {at: headings.word(text) for at, text in header.cells.items()}
    is_dated = any(columns_of(row, Kind.DATE) and has_scores(row) for row in block.rows)
    is_dated = is_dated or not headings.DATE.isdisjoint(words.values())
    date = key_column(block, Kind.DATE, headings.DATE) if is_dated else -1
    name = key_column(block, Kind.WORDS, headings.NAME)
    numeric = {at for row in block.rows for at in columns_of(row, Kind.NUMBER, Kind.UNCLEAR)}
    others = [at for at in words if at in numeric and at not in (date, name)]
    scores = (
        [at for at in others if words[at] in headings.SCORE]
        or [at for at in others if not headings.is_known(words[at])]
        or [at for at in others if headings.is_total(words[at])]
    )
    if not scores:
        raise Unreadable(f"{sheet.row(header.at)} has no column headed “Score”.")
    if len(scores) > 1:
        first, second = (sheet.cell(header.at, at) for at in scores[:2])
        raise Unreadable(f"{first} and {within(second)} could both head the scores. Remove one.")
    tables = [at for at, word in words.items() if word in headings.TABLE]
    used = {date, name, *scores, *tables}
    filled = {at for row in block.rows if has_scores(row) for at in row.cells}
    for at in sorted(filled - used):
        label = quoted(header.cells[at]) if at in words else "It"
        findings.pass_over(sheet.column(at), f"{label} is not the date, the name or the score.")
    year = next((at for at, word in words.items() if word == "year"), -1)
    return _Columns(date, name, scores[0], year, tables[: len(headings.TABLE)])


def _groups(
    block: Block, columns: _Columns, findings: Findings
) -> tuple[list[tuple[Written, list[_Entry]]], list[tuple[str, _Entry]]]:
    """The scores of each date and table, and the stated totals with their headings."""
    sheet = block.sheet
    date = None
    if spelled_date(sheet.name):
        date = Written(sheet.name, sheet.place("its name"), "", ())
    dates: dict[object, Written] = {}
    groups: dict[object, list[_Entry]] = defaultdict(list)
    stated = []
    for row in block.rows:
        if is_a_date_alone(row):
            date = block.date_at(row.at, *next(iter(row.cells.items())))
            continue
        label, name, text = (row.cells.get(at, "") for at in columns[:3])
        score = number_in(text)
        if kind_of(label) is Kind.DATE:
            date = block.date_at(row.at, columns.date, label, row.cells.get(columns.year, ""))
        if headings.is_total(label):
            pass_over_row(sheet, row, "is a total.", findings)
            if score is not None:
                stated.append((label, _Entry(row.at, name, score)))
            continue
        if score is None:
            if name and text and not headings.is_known(name):
                findings.no_score(text, sheet.cell(row.at, columns.score))
            else:
                pass_over_row(sheet, row, "has no score.", findings)
            continue
        if label and kind_of(label) is not Kind.DATE and not headings.is_ditto(label):
            block.date_at(row.at, columns.date, label)
        if abs(score) > MAX_SCORE:
            raise not_a_score(sheet.cell(row.at, columns.score), text)
        if date is None:
            raise Unreadable(f"{sheet.row(row.at)} has a score, but no date.")
        key = (date.text, date.years, *(row.cells.get(at) for at in columns.tables))
        dates.setdefault(key, date)
        groups[key].append(_Entry(row.at, name, score))
    return [(dates[key], entries) for key, entries in groups.items()], stated


def _tables(entries: list[_Entry]) -> Iterator[list[_Entry]]:
    """One date's scores, cut wherever a table's worth adds up to zero."""
    start = total = 0
    for end, entry in enumerate(entries, 1):
        total += entry.score
        if total == 0 and min(end - start, len(entries) - end) >= _SMALLEST_TABLE:
            yield entries[start:end]
            start = end
    if entries:
        yield entries[start:]


def _added(entries: list[_Entry]) -> Counter[str]:
    scores: Counter[str] = Counter()
    for entry in entries:
        scores[entry.name] += entry.score
    return scores
