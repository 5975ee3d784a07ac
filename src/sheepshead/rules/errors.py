"""The two ways in which input can be wrong, and words for saying so."""

import json
from collections.abc import Collection
from difflib import get_close_matches

QUOTE_LIMIT = 40
_NUMBERS = (
    "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen".split()
)


class MalformedInput(ValueError):
    """Input that cannot be read: a card, an action, a rule, a record or a bot request."""


class IllegalAction(ValueError):
    """A well-formed action that the rules do not allow now. The message says why."""


def quote(value: object) -> str:
    """Somebody's input, made short and printable enough to stand in a message."""
    if isinstance(value, list | tuple | dict):
        return "an object" if isinstance(value, dict) else "a list"
    text = json.dumps(value, ensure_ascii=False, default=str)
    if len(text) > QUOTE_LIMIT:
        text = text[:QUOTE_LIMIT] + "…"
    return "".join(char if char.isprintable() else "?" for char in text)


def near_miss(typed: str, fields: Collection[str]) -> str | None:
    """The one of `fields` that `typed` is probably a slip for, or None."""
    if len(typed) > QUOTE_LIMIT:
        return None
    typed = typed.strip().lower()
    shuffled = (field for field in fields if sorted(field) == sorted(typed))
    return next(shuffled, None) or next(iter(get_close_matches(typed, fields, 1, 0.8)), None)


def number(count: int) -> str:
    """A count as a word, from "no" to "fourteen", and in digits beyond that."""
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)
