"""Takes JSON values one by one from text that comes in pieces, and forgets the text behind them.

`json` does the parsing. This only feeds it, and counts lines so that a refusal can name one.
"""

import json
import re
from collections.abc import Iterable
from typing import Any

from sheepshead.rules.errors import MalformedInput
from sheepshead.rules.fields import without_repeats

MAX_DEPTH = 32
MAX_VALUE_LENGTH = 8 * 1024 * 1024
"""In characters. A value is parsed whole, and then takes ten or more times its length."""

_LONGEST_TOKEN = len(r"\ud83d\udc11")
_BETWEEN_VALUES = re.compile(r"[\s,\ufeff\x1a]*")
_DECODER = json.JSONDecoder(object_pairs_hook=without_repeats)
_TOO_DEEP = f"The JSON is nested more than {MAX_DEPTH} levels deep."
_TOO_LONG = (
    f"One JSON value is longer than {MAX_VALUE_LENGTH >> 20} MB. "
    "Save one record a line, or a plain array of records."
)


class JsonScanner:
    def __init__(self, pieces: Iterable[str]) -> None:
        self._pieces = iter(pieces)
        self._text, self._position = "", 0
        self._line_and_column_of_text = (1, 1)

    def peek(self) -> str:
        """The next character after any spaces and commas. At the end it is empty."""
        while True:
            if gap := _BETWEEN_VALUES.match(self._text, self._position):
                self._position = gap.end()
            if self._position < len(self._text) or not self._read_more():
                return self._text[self._position : self._position + 1]

    def skip(self, character: str) -> bool:
        """Passes over this character, if it comes next."""
        found = self.peek() == character
        self._position += found
        return found

    def read_value(self) -> Any:
        """The next value. Raises `MalformedInput`, with the line, the column and the cause."""
        self.peek()
        while True:
            try:
                value, self._position = _DECODER.raw_decode(self._text, self._position)
            except json.JSONDecodeError as error:
                if _may_go_on(error) and self._read_more():
                    continue
                raise MalformedInput(self._describe(error)) from None
            except RecursionError:
                raise MalformedInput(_TOO_DEEP) from None
            except MalformedInput:
                raise
            except ValueError:
                raise MalformedInput("A number in the JSON is too long.") from None
            _check_depth(value)
            return value

    def _read_more(self) -> bool:
        """Doubles the unread text, so that a long value is parsed only a few times."""
        unread, more = self._text[self._position :], ""
        if len(unread) > MAX_VALUE_LENGTH:
            raise MalformedInput(_TOO_LONG)
        for piece in self._pieces:
            more += piece
            if len(more) > min(len(unread), MAX_VALUE_LENGTH - len(unread)):
                break
        if more:
            self._line_and_column_of_text = self._line_and_column(self._position)
            self._text, self._position = unread + more, 0
        return bool(more)

    def _line_and_column(self, position: int) -> tuple[int, int]:
        line, column = self._line_and_column_of_text
        if breaks := self._text.count("\n", 0, position):
            return line + breaks, position - self._text.rindex("\n", 0, position)
        return line, column + position

    def _describe(self, error: json.JSONDecodeError) -> str:
        where = "line {}, column {}".format(*self._line_and_column(error.pos))
        if error.msg.startswith("Unterminated") or not error.doc[error.pos :].strip():
            return f"The JSON is cut short at {where}."
        if error.doc[error.pos] in "\0\N{REPLACEMENT CHARACTER}":
            return f"This is not text in UTF-8, at {where}. Change its encoding to UTF-8."
        if error.doc[error.pos] in "“”‘’'":
            return f'This is not valid JSON: use straight double quotes (") at {where}.'
        return f"This is not valid JSON: {error.msg.removesuffix(' at').lower()} at {where}."


def _may_go_on(error: json.JSONDecodeError) -> bool:
    """Whether the only fault may be that the text so far stops inside the value."""
    return error.msg.startswith("Unterminated") or len(error.doc) - error.pos <= _LONGEST_TOKEN


def _check_depth(value: object) -> None:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        containers = [item for item in level if isinstance(item, list | dict)]
        if not containers:
            return
        level = [
            child
            for item in containers
            for child in (item.values() if isinstance(item, dict) else item)
        ]
    raise MalformedInput(_TOO_DEEP)
