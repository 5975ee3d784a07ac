"""When the bots' moves may be seen. The times follow from public facts alone, since a move that
came early would show that its bot had no choice."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from contextlib import aclosing, suppress
from functools import partial
from typing import TypeAlias, TypeVar

from prometheus_client import Counter

from sheepshead.bots.levels import Level, bot_for
from sheepshead.game.model.kinds import Kind
from sheepshead.game.model.table import Table
from sheepshead.game.playing_on import Run, play_on, play_on_by_instinct
from sheepshead.rules.actions import Action
from sheepshead.rules.hand import Hand
from sheepshead.server.workers.bot_players import BotPlayers
from sheepshead.server.workers.jobs import Priority

Answer = TypeVar("Answer")
OwnBots: TypeAlias = Mapping[Kind, Callable[[Table], Awaitable[list[Action]]]]
"""Each gives the bots' moves at a table, up to a person's turn. Nothing stands in for one that
raises `WorkerFailed` or `Unavailable`: it is asked again later."""

QUICK_BEAT = 0.02
"""Seconds for a whole run of `novice` or `club`."""
SHARED_BEAT = 0.1
"""Runs with no search wait this long for others, share one job, and are shown together."""
LONG_BEAT, SHORT_BEAT = 0.35, 0.15
"""For one searched move. The long one is for where players expect a pause. The bots think ahead,
so time that one move leaves over goes to the next."""

_MOVES = Counter("sheepshead_expert_moves", "By share of the full search.", ["budget"])
_LATE = Counter("sheepshead_expert_late", "Moves that the network made, as a search was late.")


class BotTiming:
    """Use it from one event loop."""

    def __init__(
        self, bot_players: BotPlayers, keep_the_beat: bool = True, own_bots: OwnBots | None = None
    ) -> None:
        self._own_bots = own_bots or {}
        self._quick_beat, self._shared_beat = (
            (QUICK_BEAT, SHARED_BEAT) if keep_the_beat else (0.0, 0.0)
        )
        self._may_search = keep_the_beat
        self._bot_players = bot_players
        self._gathering: tuple[list[Run], asyncio.Task[list[list[Action]]]] | None = None

    async def moves(self, level: Level, run: Run) -> AsyncGenerator[list[Action], None]:
        """Gives the run's actions, each when its time has come."""
        if level != "expert":
            yield await _on_the_beat(_by_rule(level, run), self._quick_beat)
        elif effort := self._bot_players.effort() if self._may_search else 0.0:
            async with aclosing(self._searched(run, effort)) as actions:
                async for action in actions:
                    _MOVES.labels(effort).inc()
                    yield [action]
        else:
            whole = await self._by_instinct(run)
            _MOVES.labels(effort).inc(len(whole))
            yield whole

    async def moves_at(self, table: Table, run: Run) -> AsyncGenerator[list[Action], None]:
        """As `moves`, by the table's own bots if its kind has any."""
        if answer := self._own_bots.get(table.kind):
            yield await _on_the_beat(answer(table), self._shared_beat)
            return
        async with aclosing(self.moves(table.bots, run)) as moves:
            async for actions in moves:
                yield actions

    async def _searched(self, run: Run, effort: float) -> AsyncGenerator[Action, None]:
        decided: asyncio.Queue[tuple[Action, float] | None] = asyncio.Queue()

        async def think_ahead(run: Run) -> None:
            due, beat = _now(), LONG_BEAT
            while run.goes_on:
                chosen, due = await self._decide(run, effort, due + beat)
                action = run.styled(chosen)
                decided.put_nowait((action, due))
                run = run.after(action)
                beat = _beat_for(run.hand)

        thinking = asyncio.create_task(think_ahead(run))
        thinking.add_done_callback(lambda _: decided.put_nowait(None))
        try:
            while move := await decided.get():
                await asyncio.sleep(move[1] - _now())
                yield move[0]
            thinking.result()
        finally:
            thinking.cancel()

    async def _decide(self, run: Run, effort: float, due: float) -> tuple[Action, float]:
        """The action, and its time, which is put off only for a worker that is not yet free."""
        view = run.hand.view(run.hand.turn)
        action = await self._bot_players.instinct(view)
        while due < _now():
            due += LONG_BEAT
        if len(view.legal) > 1:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(due):
                    return await self._bot_players.search(view, run.seed, effort) or action, due
            _LATE.inc()
        return action, due

    async def _by_instinct(self, run: Run) -> list[Action]:
        if self._gathering is None:
            self._gathering = [], asyncio.create_task(self._answer_the_gathered())
        runs, answers = self._gathering
        place = len(runs)
        runs.append(run)
        return (await answers)[place]

    async def _answer_the_gathered(self) -> list[list[Action]]:
        await asyncio.sleep(self._shared_beat)
        assert self._gathering
        (runs, _), self._gathering = self._gathering, None
        job = self._bot_players.in_a_worker(partial(play_on_by_instinct, runs), Priority.MOVE)
        answers = await _on_the_beat(job, self._shared_beat)
        return answers or [await _by_rule("club", run) for run in runs]


def _beat_for(hand: Hand) -> float:
    progress = hand.progress
    leads = progress.phase == "play" and not progress.trick
    return LONG_BEAT if leads or progress.phase == "bury" else SHORT_BEAT


async def _by_rule(level: Level, run: Run) -> list[Action]:
    return await asyncio.to_thread(play_on, bot_for(level), run)


async def _on_the_beat(work: Awaitable[Answer], beat: float) -> Answer:
    """Answers after a whole number of beats."""
    began = _now()
    answer = await work
    if beat:
        await asyncio.sleep(beat - (_now() - began) % beat)
    return answer


def _now() -> float:
    return asyncio.get_running_loop().time()
