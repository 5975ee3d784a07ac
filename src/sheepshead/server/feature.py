"""What a feature tells the server about itself."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from fastapi import APIRouter

from sheepshead.server.context import Services
from sheepshead.server.guests.kept import Kept
from sheepshead.server.tables.stored_tables import Listener


@dataclass(frozen=True, kw_only=True)
class Feature:
    """Its `templates` and `static` folders are found by their names."""

    routers: Sequence[APIRouter]
    keeps: Kept = field(default_factory=Kept)
    hears: Listener | None = None
    runs: Callable[[Services], AbstractContextManager[Mapping[str, object]]] | None = None
    """Starts what lives as long as the server. Its routes find that in `request.state`."""


def kept_by(features: Sequence[Feature]) -> list[Kept]:
    return [feature.keeps for feature in features]


def listeners_of(features: Sequence[Feature]) -> list[Listener]:
    return [feature.hears for feature in features if feature.hears]
