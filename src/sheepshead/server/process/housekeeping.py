"""Clears out the database, at start-up and then every hour."""

import asyncio
import logging
from collections.abc import Sequence

from sqlalchemy import Table

from sheepshead.game.failures import Unavailable
from sheepshead.server.store import upkeep
from sheepshead.server.store.database import Database

SECONDS_BETWEEN_ROUNDS = 60 * 60
SECONDS_BETWEEN_BATCHES = 0.5

logger = logging.getLogger(__name__)


async def keep_house(database: Database, kept: Sequence[Table], keep_days: int | None) -> None:
    while True:
        try:
            while count := await asyncio.to_thread(
                upkeep.clear_some, database, kept, database.now(), keep_days
            ):
                logger.info("Cleared old tables or guests", extra={"fields": {"count": count}})
                await asyncio.sleep(SECONDS_BETWEEN_BATCHES)
        except Unavailable as error:
            logger.warning("Clearing out must wait. %s", error.for_the_log)
        await asyncio.sleep(SECONDS_BETWEEN_ROUNDS)
