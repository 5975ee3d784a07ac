"""Reads a table's lines, each of which is a sitting, a total, or something to pass over."""

from collections import Counter
from itertools import pairwise

from sheepshead.features.past_scores.reader import headings
from sheepshead.features.past_scores.reader.blocks import Block
from sheepshead.features.past_scores.reader.cells import Kind, kind_of, number_in
from sheepshead.features.past_scores.reader.findings import Findings, Found, Written
from sheepshead.features.past_scores.reader.grid import Row, quoted
from sheepshead.features.past_scores.reader.table import Table, people_of, scores_in, table_of
from sheepshead.features.past_scores.reader.totals import Totals
from sheepshead.features.past_scores.reader.understood import Unreadable


def read_table(block: Block, findings: Findings) -> None:
    table = table_of(block)
    names, total_slots = people_of(table, findings)
    year_slot = next((at for at, text in table.labels.items() if headings.word(text) == "year"), -1)
    totals, start = Totals(), len(findings.sittings)
    corner = block.header.cells.get(table.dates_at, "")
    has_own_date = not table.is_turned and kind_of(corner) is Kind.DATE
    date: Written | None = None
    if has_own_date:
        date = block.date_at(table.labels_at, table.dates_at, corner)
    undated = []
    for line in table.lines:
        where, label = table.line(line.at), _label(table, line, names)
        is_date = kind_of(label) is Kind.DATE
        position = table.position(line.at, table.dates_at)
        if is_date:
            date = block.date_at(*position, label, line.cells.get(year_slot, ""))
        if not any(_is_figures(text) for slot, text in line.cells.items() if slot in names):
            findings.pass_over(where, f"{quoted(next(iter(line.cells.values())))} has no scores.")
            # Scores with no date of their own must not get one from before a heading.
            date = date if is_date or not label else None
        elif headings.is_total(label):
            findings.pass_over(where, f"{quoted(label)} is a total.")
            _state(table, line, label, names, totals)
        elif headings.is_known(label):
            findings.pass_over(where, f"{quoted(label)} is not a sitting.")
        else:
            if label and not is_date:
                block.date_at(*position, label)
            scores = scores_in(table, line, names, findings)
            if not label and totals.are(scores):
                findings.pass_over(where, "It has no date, and holds the totals so far.")
                _state(table, line, label, names, totals)
                continue
            if date is None:
                raise Unreadable(f"{block.sheet.cell(*position)} has no date for its scores.")
            if not label:
                undated.append(where)
            totals.add(date, scores)
            findings.add(date, scores, where)
            if len(total_slots) == 1:
                _check_sum(table, line, total_slots[0], sum(scores.values()), findings)
    totals.check(findings)
    if undated and not has_own_date:
        more = f" So were {len(undated) - 1:,} more." * (len(undated) > 1)
        findings.warn(undated[0], f"It has no date, and was given the one before it.{more}")
    _warn_of_running_totals(findings.sittings[start:], findings)


def _label(table: Table, line: Row, names: dict[int, str]) -> str:
    """What stands in the date's place, unless another cell says that the line is a total."""
    label = line.cells.get(table.dates_at, "")
    for slot, text in line.cells.items():
        if slot not in names and kind_of(text) is Kind.WORDS:
            is_total = headings.word(text) in ("total", "totals", "subtotal")
            if is_total or (not label and headings.says_total(text)):
                return text
    return "" if headings.is_ditto(label) else label


def _is_figures(text: str) -> bool:
    return kind_of(text) not in (Kind.WORDS, Kind.DASH)


def _state(table: Table, line: Row, label: str, names: dict[int, str], totals: Totals) -> None:
    stated: Counter[str] = Counter()
    cells = {}
    for slot, text in line.cells.items():
        if slot in names and (number := number_in(text)) is not None:
            stated[names[slot]] += number
            cells[names[slot]] = table.cell(line.at, slot)
    totals.state(label, stated, cells)


def _check_sum(table: Table, line: Row, slot: int, total: int, findings: Findings) -> None:
    stated = number_in(line.cells.get(slot, ""))
    if stated is not None and stated != total:
        why = f"The total is given as {stated}, but the scores add up to {total}."
        findings.warn(table.cell(line.at, slot), why)


def _warn_of_running_totals(sittings: list[Found], findings: Findings) -> None:
    """Running totals add up to zero too. They show in the absent, whose numbers stand still."""
    still = moved = 0
    for before, after in pairwise(sittings):
        if before.scores != after.scores:
            same = sum(before.scores.get(name) == score for name, score in after.scores.items())
            still, moved = still + same, moved + len(after.scores) - same
    if still >= 10 and 3 * still > moved:
        findings.warn(
            sittings[0].where,
            "Many numbers stay the same from one sitting to the next, as running totals do. "
            "They were read as each sitting’s own scores.",
        )
