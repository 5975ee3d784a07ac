"""Puts the application together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from sheepshead.server import kept_pages
from sheepshead.server.error_handlers import handle_errors
from sheepshead.server.feature import (
    Feature,
    clearers_of,
    kept_by,
    kept_pages_of,
    listeners_of,
    own_bots_of,
)
from sheepshead.server.guests.directory import Directory
from sheepshead.server.guests.guest_data import GuestData
from sheepshead.server.guests.kept import Stores
from sheepshead.server.middleware.guard import Guard
from sheepshead.server.middleware.head import HeadAsGet
from sheepshead.server.middleware.meter import Meter
from sheepshead.server.middleware.scheme import NoticeHttps
from sheepshead.server.page_files import PageFiles
from sheepshead.server.process.housekeeping import keep_house
from sheepshead.server.process.options import Options
from sheepshead.server.refusals import DOCUMENTED
from sheepshead.server.routes import guests, health, socket, tables
from sheepshead.server.services import Services
from sheepshead.server.store.database import Database
from sheepshead.server.tables.scheduler import Scheduler
from sheepshead.server.workers.bot_players import BotPlayers
from sheepshead.server.workers.coaching import CoachService
from sheepshead.server.workers.jobs import Jobs
from sheepshead.server.workers.worker import NewWorker, WorkerProcess


def create_app(
    database: Database,
    options: Options,
    features: Sequence[Feature],
    worker: NewWorker = WorkerProcess,
) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, object]]:
        async with AsyncExitStack() as stack:
            jobs = stack.enter_context(closing(Jobs(options.bot_workers, worker)))
            scheduler = Scheduler(
                database,
                BotPlayers(jobs),
                listeners_of(features),
                options.pace,
                own_bots_of(features, database, jobs),
            )
            stack.push_async_callback(scheduler.stop)
            stores = Stores(database, Directory(database), scheduler.tables)
            guest_data = GuestData(stores, kept_by(features), scheduler.hear)
            services = Services(
                database,
                stores.guests,
                stores.tables,
                scheduler,
                guest_data,
                CoachService(jobs, options.coach_effort),
                jobs,
                options,
            )
            services.started[kept_pages.STARTED_AS] = partial(kept_pages_of, features, services)
            for feature in features:
                if feature.runs:
                    services.started.update(stack.enter_context(feature.runs(services)))
            housekeeping = keep_house(
                database, guest_data.worth_keeping, options.keep_days, clearers_of(features)
            )
            stack.callback(asyncio.create_task(housekeeping).cancel)
            stack.enter_context(database.listening(scheduler.hear))
            yield {"services": services}

    # The built-in documentation pages load scripts from another host.
    app = FastAPI(
        title="Sheepshead",
        version=version("sheepshead"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        separate_input_output_schemas=False,
    )

    of_features = (router for feature in features for router in feature.routers)
    for router in (tables.router, guests.router, *of_features):
        app.include_router(router, responses=DOCUMENTED)
    app.include_router(socket.router)
    app.include_router(health.router)
    # Windows takes these from the registry, where they are often wrong.
    for suffix, kind in {
        ".js": "text/javascript",
        ".css": "text/css",
        ".svg": "image/svg+xml",
        ".webmanifest": "application/manifest+json",
    }.items():
        mimetypes.add_type(kind, suffix)
    app.mount("/static", PageFiles())
    handle_errors(app)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guard)
    app.add_middleware(Meter, access_log=options.access_log)
    app.add_middleware(HeadAsGet)
    app.add_middleware(NoticeHttps)
    return app
