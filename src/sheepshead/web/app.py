"""Puts the application together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from sheepshead.bots.thinkers import Thinkers
from sheepshead.coach.desk import Desk
from sheepshead.guests.directory import Directory
from sheepshead.history.past import Past
from sheepshead.store.database import Database
from sheepshead.store.log import Log
from sheepshead.store.results import Results
from sheepshead.tables.driver import Driver
from sheepshead.web import (
    coach_routes,
    event_socket,
    friend_routes,
    guest_routes,
    pages,
    table_routes,
)
from sheepshead.web.context import Services
from sheepshead.web.guard import Guard
from sheepshead.web.refusals import DOCUMENTED, handle_refusals


def create_app(database: Database) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Services]]:
        log, thinkers = Log(database), Thinkers()
        driver, desk = Driver(database, thinkers), Desk(thinkers)
        yield {
            "services": Services(Directory(database), driver, Past(log, Results(database)), desk)
        }
        await driver.stop()
        desk.close()
        thinkers.close()

    # The built-in documentation pages load scripts from another host.
    app = FastAPI(
        title="Sheepshead",
        version=version("sheepshead"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        separate_input_output_schemas=False,
    )

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        return {"app": "sheepshead"}

    for routes in (table_routes, friend_routes, guest_routes, coach_routes):
        app.include_router(routes.router, responses=DOCUMENTED)
    app.include_router(event_socket.router)
    app.include_router(pages.router)
    # Windows takes these from the registry, where they are often wrong.
    for suffix, kind in {
        ".js": "text/javascript",
        ".css": "text/css",
        ".svg": "image/svg+xml",
    }.items():
        mimetypes.add_type(kind, suffix)
    app.mount("/static", StaticFiles(directory=pages.STATIC))
    handle_refusals(app)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guard)
    return app
