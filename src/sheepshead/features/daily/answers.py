"""What a day's bots do in each position. The first answer that is stored stands for good, so no
processor and no upgrade can change it."""

import asyncio
from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection

from sheepshead.features.daily.days import DayKey, is_day, position_of
from sheepshead.features.daily.from_tables import day_of
from sheepshead.features.daily.making import SEAT, choose
from sheepshead.features.daily.schema import day_answers
from sheepshead.game.model.table import Table
from sheepshead.game.playing_on import Run, play_on
from sheepshead.rules.actions import Action, parse_action
from sheepshead.rules.hand import Hand
from sheepshead.server.store.database import Database
from sheepshead.server.workers.jobs import Jobs, Priority


async def answer(database: Database, jobs: Jobs, table: Table) -> list[Action]:
    """The bots' moves, up to the player's next turn. No simpler bot may make them, so a worker's
    failure is raised as `WorkerFailed`.

    The network is asked, and a row is written, even where the answer is known. A quicker reply
    would tell the player that par, or someone else, had played the same way."""
    key, run = day_of(table), Run(table.hand, table.seats_of_bots, seed=0)
    assert key
    actions: list[Action] = []
    while run.goes_on:
        proposed = await jobs.think(partial(play_on, choose, run), Priority.MOVE)
        settle = partial(settled, database, key, run.hand, proposed)
        for action in await asyncio.to_thread(database.atomically, settle):
            actions.append(action)
            run = run.after(action)
    return actions


def settled(
    database: Database, key: DayKey, hand: Hand, proposed: Sequence[Action]
) -> list[Action]:
    """The actions that stand, as far as the first that is not the one proposed. Those of the
    player's seat are no answers, so they stand as they are and are not stored."""
    standing: list[Action] = []
    with database.writing() as connection:
        for action in proposed:
            position = position_of(hand.dealer, [taken for _, taken in hand.history])
            is_own = hand.turn == SEAT
            standing.append(action if is_own else _standing(connection, key, position, action))
            if standing[-1] != action:
                break
            hand = hand.apply(action)
    return standing


def _standing(connection: Connection, key: DayKey, position: str, proposed: Action) -> Action:
    """Raises `Conflict` if another server is storing its answer at the same moment."""
    own = day_answers.c
    this = day_answers.update().where(is_day(day_answers, key), own.position == position)
    if stored := connection.scalar(this.values(asked=own.asked + 1).returning(own.action)):
        return parse_action(stored)
    row = {**key._asdict(), "position": position, "action": str(proposed), "asked": 1}
    connection.execute(day_answers.insert(), row)
    return proposed
