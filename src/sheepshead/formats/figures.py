"""Scores, names and dates as people read them."""

from collections.abc import Sequence
from datetime import date


def signed(score: float, places: int = 0) -> str:
    return f"{score:+.{places}f}".replace("-", "−") if score else "0"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def tight_name(name: str, everyone: Sequence[str]) -> str:
    """For a narrow place, where "Grandma Rose" and "Grandma Ruth" would be cut alike."""
    first, _, rest = name.partition(" ")
    is_shared = sum(other.startswith(f"{first} ") for other in everyone) > 1
    return f"{first[0]}. {rest}" if rest and len(first) > 3 and is_shared else name


def long_date(iso_date: str) -> str:
    day = date.fromisoformat(iso_date)
    return f"{day:%A}, {day:%B} {day.day}, {day.year}"


def short_date(iso_date: str) -> str:
    day = date.fromisoformat(iso_date)
    return f"{day:%b} {day.day}"
