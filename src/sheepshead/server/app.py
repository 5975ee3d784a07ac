"""Puts the application together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from sheepshead.features.clubs import pages as card_night_pages
from sheepshead.features.clubs import routes as clubs
from sheepshead.features.daily import routes as daily
from sheepshead.features.daily.days import Days
from sheepshead.features.daily.making import DayMaker
from sheepshead.features.friends import routes as friends
from sheepshead.features.history import pages
from sheepshead.features.history.graded_hands import Grader
from sheepshead.features.history.past_hands import PastHands
from sheepshead.features.history.results import Results
from sheepshead.features.pads import routes as pads
from sheepshead.features.puzzles import routes as puzzles
from sheepshead.features.reviews import routes as coach
from sheepshead.server.build import STATIC
from sheepshead.server.context import Services
from sheepshead.server.error_handlers import handle_errors
from sheepshead.server.guests.directory import Directory
from sheepshead.server.middleware.guard import Guard
from sheepshead.server.middleware.head import HeadAsGet
from sheepshead.server.middleware.meter import Meter
from sheepshead.server.middleware.scheme import NoticeHttps
from sheepshead.server.page_files import PageFiles
from sheepshead.server.process.housekeeping import keep_house
from sheepshead.server.process.options import Options
from sheepshead.server.refusals import DOCUMENTED
from sheepshead.server.routes import guests, health, socket, tables
from sheepshead.server.slow_lane import SlowLane
from sheepshead.server.store.database import Database
from sheepshead.server.store.log import Log
from sheepshead.server.tables.scheduler import Scheduler
from sheepshead.server.workers.bot_players import BotPlayers
from sheepshead.server.workers.coaching import CoachService


def create_app(database: Database, options: Options) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Services]]:
        bot_players, past = (
            BotPlayers(options.bot_workers),
            PastHands(Log(database), Results(database)),
        )
        scheduler, coach = Scheduler(database, bot_players), CoachService(bot_players)
        grader, slow_lane = Grader(coach, Results(database)), SlowLane()
        day_maker = DayMaker(Days(database), coach.reviewer)
        housekeeping = asyncio.create_task(keep_house(database, options.keep_days))
        with database.listening(scheduler.hear):
            yield {
                "services": Services(
                    database,
                    Directory(database),
                    scheduler,
                    past,
                    coach,
                    grader,
                    slow_lane,
                    day_maker,
                )
            }
        housekeeping.cancel()
        await scheduler.stop()
        grader.stop()
        coach.close()
        slow_lane.close()
        bot_players.close()

    # The built-in documentation pages load scripts from another host.
    app = FastAPI(
        title="Sheepshead",
        version=version("sheepshead"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        separate_input_output_schemas=False,
    )

    for routes in (tables, friends, guests, coach, clubs, pads, daily, puzzles):
        app.include_router(routes.router, responses=DOCUMENTED)
    app.include_router(socket.router)
    app.include_router(health.router)
    app.include_router(pages.router)
    app.include_router(card_night_pages.router)
    # Windows takes these from the registry, where they are often wrong.
    for suffix, kind in {
        ".js": "text/javascript",
        ".css": "text/css",
        ".svg": "image/svg+xml",
        ".webmanifest": "application/manifest+json",
    }.items():
        mimetypes.add_type(kind, suffix)
    app.mount("/static", PageFiles(directory=STATIC))
    handle_errors(app)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guard)
    app.add_middleware(Meter, access_log=options.access_log)
    app.add_middleware(HeadAsGet)
    app.add_middleware(NoticeHttps)
    return app
