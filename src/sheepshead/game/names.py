"""Telling apart people who have one name."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

SHOWN_LETTERS = 15
"""A table cuts a longer name short."""


def as_read(name: str) -> str:
    """The same for names that differ only in case, or in characters that do not show."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in plain if unicodedata.category(char) != "Cf").strip()


def told_apart(
    names: Iterable[str], taken: Iterable[str] = (), letters: int = SHOWN_LETTERS
) -> list[str]:
    """The first Ann stays Ann, and the next is Ann 2. Only so many letters of each are shown."""
    apart, seen = [], {as_read(name)[:letters] for name in taken}
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))
    for name in names:
        stem, shown = name[: letters - 3].rstrip(), name
        while as_read(shown)[:letters] in seen:
            number = f" {next(numbers[as_read(stem)])}"
            # Some characters are read as many, and would push the number out of sight.
            while len(as_read(stem + number)) > letters:
                stem = stem[:-1]
            shown = stem + number
        seen.add(as_read(shown)[:letters])
        apart.append(shown)
    return apart
