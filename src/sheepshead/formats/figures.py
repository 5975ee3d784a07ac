"""Scores, names and dates as people read them."""

from collections.abc import Sequence
from datetime import date


def signed(score: float, places: int = 0) -> str:
    """A score with its sign: "+2", "−1" or "0"."""
    return f"{score:+.{places}f}".replace("-", "−") if score else "0"


def counted(count: int, thing: str) -> str:
    """A count with its noun: "1 hand", "1,200 hands"."""
    return f"{count:,} {thing}{'s' * (count != 1)}"


def dollars(cents: int) -> str:
    return f"${cents // 100:,}.{cents % 100:02}"


def tight_name(name: str, everyone: Sequence[str]) -> str:
    """The name for a narrow place. Where others share its first word, that becomes an initial, so
    that "Grandma Rose" and "Grandma Ruth" are not cut alike."""
    first, _, rest = name.partition(" ")
    is_shared = sum(other.startswith(f"{first} ") for other in everyone) > 1
    return f"{first[0]}. {rest}" if rest and len(first) > 3 and is_shared else name


def long_date(iso_date: str) -> str:
    day = date.fromisoformat(iso_date)
    return f"{day:%A}, {day:%B} {day.day}, {day.year}"


def short_date(iso_date: str) -> str:
    day = date.fromisoformat(iso_date)
    return f"{day:%b} {day.day}"
