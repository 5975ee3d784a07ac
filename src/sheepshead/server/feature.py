"""What a feature tells the server about itself."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from fastapi import APIRouter

from sheepshead.server.guests.kept import Kept
from sheepshead.server.services import Services
from sheepshead.server.tables.stored_tables import Listener


@dataclass(frozen=True, kw_only=True)
class Feature:
    """A feature's routes, and its part in the life of the server. The `templates` and `static`
    folders beside its `feature.py` are found without being named here."""

    routers: Sequence[APIRouter]
    keeps: Kept = field(default_factory=Kept)
    hears: Listener | None = None
    """Is told of each step that ends a hand, or changes who is seated."""
    runs: Callable[[Services], AbstractContextManager[Mapping[str, object]]] | None = None
    """Starts what lives as long as the server. What it gives is in `Services.started`."""


def kept_by(features: Sequence[Feature]) -> list[Kept]:
    return [feature.keeps for feature in features]


def listeners_of(features: Sequence[Feature]) -> list[Listener]:
    return [feature.hears for feature in features if feature.hears]
