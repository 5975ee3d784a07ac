"""What a feature tells the server about itself."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial

from fastapi import APIRouter

from sheepshead.game.model.kinds import Kind
from sheepshead.game.model.table import Table
from sheepshead.rules.actions import Action
from sheepshead.server.guests.kept import Kept
from sheepshead.server.kept_pages import KeptPage
from sheepshead.server.services import Services
from sheepshead.server.store.database import Database
from sheepshead.server.tables.bot_timing import OwnBots
from sheepshead.server.tables.stored_tables import Listener
from sheepshead.server.workers.jobs import Jobs


@dataclass(frozen=True, kw_only=True)
class Feature:
    """A feature's routes, and its part in the life of the server. The `templates` and `static`
    folders beside its `feature.py` are found without being named here."""

    routers: Sequence[APIRouter]
    keeps: Kept = field(default_factory=Kept)
    hears: Listener | None = None
    """Is told of each step that deals or ends a hand, or changes the people or the rules."""
    bots: Mapping[Kind, Callable[[Database, Jobs, Table], Awaitable[list[Action]]]] = field(
        default_factory=dict
    )
    """For kinds of table whose bots' moves the feature supplies. See `OwnBots`."""
    clears: Callable[[Database], int] | None = None
    """Deletes some of what the feature keeps no longer, and says how much. Each hour it is called
    until that is 0."""
    runs: Callable[[Services], AbstractContextManager[Mapping[str, object]]] | None = None
    """Starts what lives as long as the server. What it gives is in `Services.started`."""
    kept_pages: Callable[[Services], Sequence[KeptPage]] = lambda _: ()
    """Those of its pages that open with no signal."""


def kept_pages_of(features: Sequence[Feature], services: Services) -> list[KeptPage]:
    return [page for feature in features for page in feature.kept_pages(services)]


def kept_by(features: Sequence[Feature]) -> list[Kept]:
    return [feature.keeps for feature in features]


def listeners_of(features: Sequence[Feature]) -> list[Listener]:
    return [feature.hears for feature in features if feature.hears]


def clearers_of(features: Sequence[Feature]) -> list[Callable[[Database], int]]:
    return [feature.clears for feature in features if feature.clears]


def own_bots_of(features: Sequence[Feature], database: Database, jobs: Jobs) -> OwnBots:
    return {
        kind: partial(answer, database, jobs)
        for feature in features
        for kind, answer in feature.bots.items()
    }
