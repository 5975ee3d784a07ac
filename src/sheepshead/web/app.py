"""Puts the application together."""

import asyncio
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
    health,
    pages,
    table_routes,
)
from sheepshead.web.build import STATIC
from sheepshead.web.context import Services
from sheepshead.web.guard import Guard
from sheepshead.web.housekeeping import keep_house
from sheepshead.web.meter import Meter
from sheepshead.web.options import Options
from sheepshead.web.refusals import DOCUMENTED, handle_refusals


def create_app(database: Database, options: Options) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Services]]:
        thinkers, past = Thinkers(options.bot_workers), Past(Log(database), Results(database))
        driver, desk = Driver(database, thinkers), Desk(thinkers)
        housekeeping = asyncio.create_task(keep_house(database, options.keep_days))
        with database.listening(driver.hear):
            yield {"services": Services(database, Directory(database), driver, past, desk)}
        housekeeping.cancel()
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

    for routes in (table_routes, friend_routes, guest_routes, coach_routes):
        app.include_router(routes.router, responses=DOCUMENTED)
    app.include_router(event_socket.router)
    app.include_router(health.router)
    app.include_router(pages.router)
    # Windows takes these from the registry, where they are often wrong.
    for suffix, kind in {
        ".js": "text/javascript",
        ".css": "text/css",
        ".svg": "image/svg+xml",
        ".webmanifest": "application/manifest+json",
    }.items():
        mimetypes.add_type(kind, suffix)
    app.mount("/static", StaticFiles(directory=STATIC))
    handle_refusals(app)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guard)
    app.add_middleware(Meter, access_log=options.access_log)
    return app
