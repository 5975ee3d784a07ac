"""At start-up and then every hour: makes a backup if one is due, and clears out the database.

A round comes early when damage has been met, so that the database is checked."""

import asyncio
import logging
from collections.abc import Callable, Sequence

from sqlalchemy import Table

from sheepshead.game.failures import Unavailable
from sheepshead.server.store import upkeep
from sheepshead.server.store.database import Database

SECONDS_BETWEEN_ROUNDS = 60 * 60
SECONDS_BETWEEN_CHECKS = 3 * 60
SECONDS_BETWEEN_BATCHES = 0.5

Clearers = Sequence[Callable[[Database], int]]

logger = logging.getLogger(__name__)


async def keep_house(
    database: Database, kept: Sequence[Table], keep_days: int | None, clearers: Clearers
) -> None:
    try:
        while True:
            await _do_a_round(database, kept, keep_days, clearers)
            await _wait_for_the_next_round(database)
    finally:
        if database.backups:
            database.backups.stop()


async def _wait_for_the_next_round(database: Database) -> None:
    now = asyncio.get_running_loop().time
    due = now() + SECONDS_BETWEEN_ROUNDS
    while now() < due:
        await asyncio.sleep(SECONDS_BETWEEN_CHECKS)
        if database.backups and database.backups.wants_a_check:
            return


async def _do_a_round(
    database: Database, kept: Sequence[Table], keep_days: int | None, clearers: Clearers
) -> None:
    try:
        await asyncio.to_thread(database.back_up_if_due)
        for clear in clearers:
            while await asyncio.to_thread(clear, database):
                await asyncio.sleep(SECONDS_BETWEEN_BATCHES)
        while count := await asyncio.to_thread(
            upkeep.clear_some, database, kept, database.now(), keep_days
        ):
            logger.info("Cleared old tables or guests", extra={"fields": {"count": count}})
            await asyncio.sleep(SECONDS_BETWEEN_BATCHES)
    except Unavailable as error:
        logger.warning("Clearing out must wait. %s", error.for_the_log)
