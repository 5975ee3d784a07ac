"""One set of routes for every test server. They hold no state, and FastAPI takes over a second to
prepare them."""

from functools import cache
from typing import Any
from unittest.mock import Mock

from fastapi import FastAPI
from starlette.routing import BaseRoute

from sheepshead.features.installed import FEATURES
from sheepshead.server import app
from sheepshead.server.process.options import Options


@cache
def ready_routes() -> list[BaseRoute]:
    routes = app.create_app(Mock(), Options(), FEATURES).router.routes
    for route in routes:
        route.matches({"type": "http", "method": "GET", "path": "/nowhere", "headers": []})
    return routes


def create_app(*arguments: Any) -> FastAPI:
    made = app.create_app(*arguments)
    made.router.routes = ready_routes()
    return made
