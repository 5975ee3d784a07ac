"""Telling apart people who have one name."""

import unicodedata
from collections.abc import Iterable
from itertools import count

SHOWN_LETTERS = 15
"""A table cuts a longer name short."""


def as_read(name: str) -> str:
    """The same for names that differ only in case, or in characters that do not show."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in plain if unicodedata.category(char) != "Cf").strip()


def told_apart(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """The first Ann stays Ann, and the next is Ann 2."""
    apart, seen = [], {_as_shown(name) for name in taken}
    for name in names:
        stem, shown, numbers = name[: SHOWN_LETTERS - 3].rstrip(), name, count(2)
        while _as_shown(shown) in seen:
            shown = f"{stem} {next(numbers)}"
        seen.add(_as_shown(shown))
        apart.append(shown)
    return apart


def _as_shown(name: str) -> str:
    return as_read(name)[:SHOWN_LETTERS]
