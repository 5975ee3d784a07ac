"""Scores and dates as people read them."""

from datetime import date


def signed(score: float, places: int = 0) -> str:
    return f"{score:+.{places}f}".replace("-", "−") if score else "0"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def long_date(iso_date: str) -> str:
    day = date.fromisoformat(iso_date)
    return f"{day:%A}, {day:%B} {day.day}, {day.year}"


def short_date(iso_date: str) -> str:
    day = date.fromisoformat(iso_date)
    return f"{day:%b} {day.day}"
