"""A table as it is stored."""

from typing import Any, Literal, NamedTuple, TypeAlias

Stage: TypeAlias = Literal["waiting", "playing", "over"]


class Row(NamedTuple):
    version: int
    kind: str
    payload: dict[str, Any]
    actor: str | None = None
    """The guest who caused it, if any."""
    at: float = 0.0


class FinishedHand(NamedTuple):
    number: int
    record: dict[str, Any]
