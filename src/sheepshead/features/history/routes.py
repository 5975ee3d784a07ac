"""The caller's statistics and past hands, and a game's score sheet and overview."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from sheepshead.features.history.graded_hands import GameOverview
from sheepshead.features.history.grading import Grading
from sheepshead.features.history.past_hands import PastHand, past_hands_in
from sheepshead.features.history.progress import Progress
from sheepshead.features.history.score_sheet import ScoreSheet, score_sheet
from sheepshead.features.history.statistics import Statistics, statistics_of
from sheepshead.server.callers import AS_A_DOWNLOAD
from sheepshead.server.context import AtTable, Caller, Running
from sheepshead.server.store.log import LATEST

router = APIRouter(prefix="/api")

Skip = Annotated[int, Query(ge=0, le=10**9)]


@router.get("/me/statistics")
async def statistics(services: Running, caller: Caller) -> Statistics:
    return await services.slow_lane.run(
        lambda: statistics_of(past_hands_in(services).summaries(caller) if caller else [])
    )


@router.get("/me/progress")
async def progress(grading: Grading, caller: Caller) -> Progress:
    """Hands are graded in idle time once this is asked for. Ask again until `ungraded` is 0."""
    return await grading.progress(caller)


@router.get("/me/hands")
async def past_hands(
    services: Running,
    caller: Caller,
    limit: Annotated[int, Query(ge=1, le=200)] = 20,
    skip: Skip = 0,
) -> list[PastHand]:
    """Newest first."""
    return await services.slow_lane.run(
        lambda: past_hands_in(services).hands(caller, limit, skip) if caller else []
    )


@router.get("/me/records", dependencies=AS_A_DOWNLOAD, response_model=list[dict[str, Any]])
async def records(response: Response, services: Running, caller: Caller) -> Response:
    """Every finished hand of the caller's games, as records."""
    return await services.slow_lane.reply(
        lambda: past_hands_in(services).records(caller) if caller else [], response
    )


@router.get("/tables/{table_id}/sheet")
async def sheet(
    table_id: str, services: Running, caller: AtTable, until: Annotated[int, Query(ge=0)] = LATEST
) -> ScoreSheet:
    """Who played each hand of this game, up to the deal with that number."""

    def read() -> ScoreSheet:
        table = services.tables.visit(table_id, caller)
        return score_sheet(services.tables.log, services.guests, table, caller, until)

    return await services.slow_lane.run(read)


@router.get("/tables/{table_id}/overview")
async def overview(table_id: str, grading: Grading, caller: AtTable) -> GameOverview:
    """The caller's game so far, in a few lines. Ask again until every hand is graded."""
    return await grading.overview(caller, table_id)
