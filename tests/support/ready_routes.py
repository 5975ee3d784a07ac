"""One set of routes for every test server. They hold no state, and FastAPI takes over a second to
prepare them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from unittest.mock import Mock

from fastapi import FastAPI
from starlette.routing import BaseRoute

from sheepshead.features.daily import feature as daily
from sheepshead.features.installed import FEATURES
from sheepshead.server import app
from sheepshead.server.feature import Feature
from sheepshead.server.process.options import Options
from sheepshead.server.store.database import Database
from sheepshead.server.workers.worker import NewWorker, WorkerProcess


@cache
def ready_routes() -> list[BaseRoute]:
    routes = app.create_app(Mock(), Options(), FEATURES).router.routes
    for route in routes:
        route.matches({"type": "http", "method": "GET", "path": "/nowhere", "headers": []})
    return routes


def create_app(
    database: Database,
    options: Options,
    features: Sequence[Feature],
    worker: NewWorker = WorkerProcess,
) -> FastAPI:
    """Its daily deals are made only when asked for, and their par does not search."""
    quick_daily = replace(daily.FEATURE, runs=partial(daily.running, ahead=False, par_effort=0))
    features = [quick_daily if each is daily.FEATURE else each for each in features]
    made = app.create_app(database, options, features, worker)
    made.router.routes = ready_routes()
    return made
