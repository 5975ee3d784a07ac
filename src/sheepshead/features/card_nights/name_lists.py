"""Reading the names in a list that was typed or pasted."""

import re

from sheepshead.game.names import as_read
from sheepshead.rules.errors import MalformedInput, quote
from sheepshead.server.guests.profile import MAX_NAME_LENGTH, one_line

_MARK = re.compile(r"^(?:[-–—*•·☐☑✓✔]|\[[ xX]?\]|[#(]?\d+(?:[.):]|\s|$)|\s)+")
"""A bullet, a tick or a number before a name."""
_NEXT_NUMBER = re.compile(r"\s(?=\d+[.)]\s+\w)")
_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv|md|osb|sj)\.?", re.IGNORECASE)


def names_in(text: str) -> list[str]:
    """The names in order, with any repeats. Lines, commas and semicolons part them. A tab does not,
    as a spreadsheet's row has a first name and then a last."""
    names: list[str] = []
    for line in text.splitlines():
        on_line: list[str] = []
        for part in re.split(r"[,;]", _NEXT_NUMBER.sub(",", line)):
            name = _MARK.sub("", part).strip().strip('"').strip()
            if on_line and _SUFFIX.fullmatch(name):
                on_line[-1] += f", {name}"
            elif as_read(name):
                on_line.append(re.sub(r"^(?:and|&) ", "", name) if on_line else name)
        names += map(_checked, on_line)
    return names


def _checked(name: str) -> str:
    try:
        return one_line(name, "A name", MAX_NAME_LENGTH)
    except ValueError as error:
        raise MalformedInput(f"{error} Mend {quote(name)} in the list.") from None
