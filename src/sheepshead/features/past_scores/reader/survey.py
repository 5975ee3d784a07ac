"""A look through a workbook's XML for what calamine does not tell.

It reads an error, and a formula with no stored value, as an empty cell. And it takes memory for
every cell up to the furthest, and for each use of a shared text, before any can be counted.
"""

import re
from collections import Counter
from collections.abc import Mapping
from xml.parsers import expat

from sheepshead.features.past_scores.reader.cells import NO_VALUE
from sheepshead.features.past_scores.reader.grid import Sheet, too_many
from sheepshead.features.past_scores.reader.limits import (
    MAX_AREA,
    MAX_FILLED_CELLS,
    MAX_ROWS,
    MAX_SHEETS,
    MAX_UNPACKED_BYTES,
)
from sheepshead.features.past_scores.reader.understood import Unreadable

_REFERENCE = re.compile(r"([A-Z]{1,3})([1-9][0-9]{0,6})")
_MAX_DEPTH = 50
_MAX_ELEMENTS = 3 * MAX_FILLED_CELLS


class Survey:
    """One part of a workbook. Raises `ValueError` or `ExpatError` if no spreadsheet wrote it."""

    def __init__(self, part: bytes, elements_left: int) -> None:
        self.elements_left = elements_left
        self.height = self.width = 0
        self.furthest = (0, 0)
        self.valueless: dict[int, dict[int, str]] = {}
        """By row and column, what to show for an error or for a formula with no value."""
        self.text_lengths: list[int] = []
        self.text_uses: Counter[int] = Counter()
        self.sheets: list[tuple[str, str]] = []
        self.targets: dict[str, str] = {}
        self._row = self._cell_row = self._column = -1
        self._open: list[str] = []
        self._type = self._value = ""
        self._has_formula = self._is_filled = False
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._refuse
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.Parse(part, True)

    def _refuse(self, *_: object) -> None:
        raise ValueError

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        self._open.append(tag)
        self.elements_left -= 1
        if self.elements_left < 0:
            raise too_many(MAX_FILLED_CELLS, "cells")
        if len(self._open) > _MAX_DEPTH:
            raise ValueError
        if tag == "c":
            self._move_to(attributes.get("r"))
            self._type, self._value = attributes.get("t", "n"), ""
            self._has_formula = self._is_filled = False
        elif tag == "v" or tag == "is":
            self._is_filled = True
        elif tag == "f":
            self._has_formula = self._is_filled = True
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
        elif tag == "si":
            self.text_lengths.append(0)
        elif tag == "sst" and int(attributes.get("uniqueCount", 0)) > MAX_FILLED_CELLS:
            raise ValueError
        elif tag == "sheet":
            ids = [value for name, value in attributes.items() if name.endswith(":id")]
            self.sheets.append((attributes.get("name", ""), "".join(ids)))
        elif tag == "Relationship":
            self.targets[attributes["Id"]] = attributes["Target"]

    def _move_to(self, reference: str | None) -> None:
        if reference is None:
            self._cell_row, self._column = self._row, self._column + 1
            return
        found = _REFERENCE.fullmatch(reference.upper())
        if found is None:
            raise ValueError
        column = 0
        for letter in found[1]:
            column = column * 26 + ord(letter) - ord("A") + 1
        self._cell_row, self._column = int(found[2]) - 1, column - 1

    def _text(self, text: str) -> None:
        if self._open[-1] == "v":
            self._value = (self._value + text)[:40]
        elif self.text_lengths:
            self.text_lengths[-1] += len(text)

    def _end(self, _: str) -> None:
        if self._open.pop() != "c" or not self._is_filled:
            return
        row, column = self._cell_row, self._column
        if row < 0:
            raise ValueError
        if row >= self.height or column >= self.width:
            self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)
            self.furthest = (row, column)
        if self._type == "s" and self._value:
            self.text_uses[int(self._value)] += 1
        elif self._type == "e":
            self.valueless.setdefault(row, {})[column] = self._value or NO_VALUE
        elif self._has_formula and not self._value and self._type not in ("str", "inlineStr"):
            self.valueless.setdefault(row, {})[column] = NO_VALUE


def surveyed(parts: Mapping[str, bytes]) -> dict[str, Survey]:
    """Each sheet's survey by its name, once the whole is known to be within the limits."""
    surveys, elements_left = {}, _MAX_ELEMENTS
    for path, part in parts.items():
        surveys[path] = Survey(part, elements_left)
        elements_left = surveys[path].elements_left
    listed = surveys["xl/workbook.xml"].sheets
    if len(listed) > MAX_SHEETS:
        raise too_many(MAX_SHEETS, "sheets")
    targets = surveys["xl/_rels/workbook.xml.rels"].targets
    names = {_path(targets[key]): name for name, key in listed}
    if len(set(names.values())) < len(listed):
        raise ValueError
    area = sum(one.height * one.width for one in surveys.values())
    if area > MAX_AREA or sum(one.height for one in surveys.values()) > MAX_ROWS:
        path = max(surveys, key=lambda path: surveys[path].height * surveys[path].width)
        cell = Sheet(names[path][:40], []).cell(*surveys[path].furthest)
        raise Unreadable(
            f"{cell} is so far out that the workbook spans more than {MAX_ROWS:,} rows or "
            f"{MAX_AREA:,} cells. Clear that cell, or send the scores in parts."
        )
    # A workbook has one list of shared texts at most.
    (lengths,) = [one.text_lengths for one in surveys.values() if one.text_lengths] or [[]]
    uses = (use for one in surveys.values() for use in one.text_uses.items())
    if sum(lengths[text] * times for text, times in uses) > MAX_UNPACKED_BYTES:
        raise too_many(MAX_UNPACKED_BYTES, "letters in its cells")
    return {name: surveys[path] for path, name in names.items()}


def _path(target: str) -> str:
    return "xl/" + target.lower().removeprefix("/").removeprefix("xl/")
