"""A table with a row for each sitting, or the same turned on its side, and who is in it.

Either way a *line* is a sitting's row or column, and a *slot* is a person's.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from sheepshead.features.past_scores.reader import headings
from sheepshead.features.past_scores.reader.blocks import Block, Layout, columns_of
from sheepshead.features.past_scores.reader.cells import Kind, kind_of, not_a_score, number_in
from sheepshead.features.past_scores.reader.findings import Findings
from sheepshead.features.past_scores.reader.grid import Row, quoted, within
from sheepshead.features.past_scores.reader.limits import MAX_SCORE
from sheepshead.features.past_scores.reader.roles import Role, roles_of
from sheepshead.features.past_scores.reader.understood import Unreadable

_OUR_HEADER = ["name", "total", "hands", "picks", "picks_won"]
_NUMBERED_SCORE = re.compile(r"(score|points|pts) ?\d+")
_FIGURES = (Kind.NUMBER, Kind.YEAR, Kind.UNCLEAR)


@dataclass
class Table:
    block: Block
    labels: dict[int, str]
    """Each slot's heading."""
    labels_at: int
    dates_at: int
    lines: list[Row]

    @property
    def is_turned(self) -> bool:
        return self.block.layout is Layout.ROW_A_PERSON

    def position(self, line: int, slot: int) -> tuple[int, int]:
        return (slot, line) if self.is_turned else (line, slot)

    def cell(self, line: int, slot: int) -> str:
        return self.block.sheet.cell(*self.position(line, slot))

    def line(self, line: int) -> str:
        return self.block.sheet.column(line) if self.is_turned else self.block.sheet.row(line)

    def slot(self, slot: int) -> str:
        return self.block.sheet.row(slot) if self.is_turned else self.block.sheet.column(slot)


def table_of(block: Block) -> Table:
    header = block.header
    if block.layout is Layout.ROW_A_NIGHT:
        own_date = columns_of(header, Kind.DATE)
        if own_date and headings.DATE.isdisjoint(map(headings.word, header.cells.values())):
            dates_at = own_date[0]
        else:
            dates_at = key_column(block, Kind.DATE, headings.DATE)
        labels = {slot: text for slot, text in header.cells.items() if slot != dates_at}
        return Table(block, labels, header.at, dates_at, block.rows)
    names_at = key_column(block, Kind.WORDS, headings.NAME)
    columns: dict[int, dict[int, str]] = defaultdict(dict)
    for row in (header, *block.rows):
        for column, text in row.cells.items():
            columns[column][row.at] = text
    labels = columns.pop(names_at, {})
    labels.pop(header.at, None)
    first_at, last_at = _headed(header, headings.FIRST_NAME), _headed(header, headings.LAST_NAME)
    if first_at is not None and last_at is not None and names_at in (first_at, last_at):
        parts = [labels if at == names_at else columns.pop(at) for at in (first_at, last_at)]
        named = sorted({*parts[0], *parts[1]} - {header.at})
        labels = {at: " ".join(part[at] for part in parts if at in part) for at in named}
    return Table(block, labels, names_at, header.at, [Row(*one) for one in sorted(columns.items())])


def _headed(header: Row, words: frozenset[str]) -> int | None:
    return next((at for at, text in header.cells.items() if headings.word(text) in words), None)


def key_column(block: Block, kind: Kind, words: frozenset[str]) -> int:
    """The column of dates or of names: the one headed so, or else the one with the most."""
    counts = Counter(column for row in block.rows for column in columns_of(row, kind))
    headed = [at for at, text in block.header.cells.items() if headings.word(text) in words]
    if not headed and not counts:
        raise Unreadable(f"{block.sheet.row(block.header.at)} has no names below it.")
    return max(headed or sorted(counts), key=lambda column: counts[column])


def people_of(table: Table, findings: Findings) -> tuple[dict[int, str], list[int]]:
    """The name of each slot that is a person's, and the slots that are totals."""
    kinds: dict[int, set[Kind]] = defaultdict(set)
    sittings = []
    for line in table.lines:
        date = line.cells.get(table.dates_at, "")
        if date and kind_of(date) is not Kind.DATE and headings.is_known(date):
            continue
        numbers = {}
        for slot, text in line.cells.items():
            if slot != table.dates_at:
                kinds[slot].add(kind_of(text))
                if (number := number_in(text)) and abs(number) <= MAX_SCORE:
                    numbers[slot] = number
        sittings.append(numbers)
    _refuse_other_layouts(table, kinds)
    labels = {
        slot: (table.labels.get(slot, ""), table.cell(table.labels_at, slot))
        for slot in sorted(kinds)
        if kinds[slot].intersection(_FIGURES)
    }
    is_ours = list(table.block.header.cells.values())[:5] == _OUR_HEADER
    roles = roles_of(labels, sittings, findings, all_are_names=is_ours)
    for slot in sorted({*kinds, *table.labels}):
        label = quoted(table.labels[slot]) if slot in table.labels else "It"
        if slot not in roles:
            findings.pass_over(table.slot(slot), f"{label} has no scores.")
        elif roles[slot] is not Role.PERSON:
            what = "a total" if roles[slot] is Role.TOTAL else "not a person’s scores"
            findings.pass_over(table.slot(slot), f"{label} is {what}.")
    people = {slot: labels[slot] for slot, role in roles.items() if role is Role.PERSON}
    totals = [slot for slot, role in roles.items() if role is Role.TOTAL]
    if len(people) < 3 and not table.is_turned:
        _refuse_a_list(table, kinds, [[one.get(slot, 0) for slot in people] for one in sittings])
    return _named(table, people, findings), totals


def _refuse_other_layouts(table: Table, kinds: dict[int, set[Kind]]) -> None:
    date_label = "" if table.is_turned else table.block.header.cells.get(table.dates_at, "")
    for slot, text in table.labels.items():
        where = table.cell(table.labels_at, slot)
        if text == date_label and Kind.DATE in kinds.get(slot, ()):
            raise Unreadable(f"{where} starts a second table. Put it below the first one.")
        if _NUMBERED_SCORE.fullmatch(headings.word(text)):
            raise Unreadable(
                f"{where} has {quoted(text)} where a name should be. Give each person a column, "
                "or each score a row with its date and name."
            )


def _refuse_a_list(table: Table, kinds: dict[int, set[Kind]], scores: list[list[int]]) -> None:
    """Words beside a number or two that never cancel out are a list, with headings not known."""
    if any(any(line) and not sum(line) for line in scores):
        return
    for slot, text in table.labels.items():
        if kinds.get(slot) == {Kind.WORDS} and not headings.is_known(text):
            raise Unreadable(
                f"{table.cell(table.labels_at, slot)} has {quoted(text)}. If each row is one "
                "person’s score, head the columns Date, Name and Score."
            )


def _named(table: Table, labels: dict[int, tuple[str, str]], findings: Findings) -> dict[int, str]:
    names = {slot: findings.person(*label) for slot, label in labels.items()}
    first: dict[str, int] = {}
    twins = {slot for slot, name in names.items() if first.setdefault(name, slot) != slot}
    # Two spellings that never sit at one table are one person, with no need to ask.
    doubtful = {slot for slot in twins if labels[slot][0] == labels[first[names[slot]]][0]}
    for line in table.lines if twins else ():
        playing = {slot for slot, text in line.cells.items() if number_in(text)}
        if not headings.is_known(line.cells.get(table.dates_at, "")):
            doubtful.update(slot for slot in playing & twins if first[names[slot]] in playing)
    numbers: Counter[str] = Counter()
    taken = set(names.values())
    for slot in sorted(doubtful):
        name, where = names[slot], labels[slot][1]
        numbers[name] += 1
        while f"{name} {numbers[name] + 1}" in taken:
            numbers[name] += 1
        second = f"{name} {numbers[name] + 1}"
        answer = findings.ask(
            "twins",
            f"{labels[first[name]][1]} and {within(where)} both have {quoted(name)}. "
            "Is a name that stands twice one person, or two?",
            {"one": "One person: add the scores", "two": f"Two people: {name} and {second}"},
        )
        if answer == "two":
            names[slot] = findings.person(second, where)
    return names


def scores_in(table: Table, line: Row, names: dict[int, str], findings: Findings) -> Counter[str]:
    scores: Counter[str] = Counter()
    for slot, text in line.cells.items():
        if slot not in names:
            continue
        number = number_in(text)
        if number is None:
            findings.no_score(text, table.cell(line.at, slot))
        elif abs(number) > MAX_SCORE:
            raise not_a_score(table.cell(line.at, slot), text)
        elif number:
            scores[names[slot]] += number
    return scores
