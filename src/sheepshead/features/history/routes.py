"""The caller's statistics and past hands, a game's score sheet and overview, and the plays with
which its bots left the book."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from sheepshead.coach.off_book import WhyOffBook
from sheepshead.coach.overview import GameOverview
from sheepshead.features.history.past_hands import PastHand
from sheepshead.features.history.progress import Progress
from sheepshead.features.history.score_sheet import ScoreSheet
from sheepshead.features.history.statistics import Statistics
from sheepshead.features.history.use_cases import HistoryUseCases
from sheepshead.game.views.off_book import OffBook
from sheepshead.server.callers import AS_A_DOWNLOAD, AtTable, Caller
from sheepshead.server.injection import use
from sheepshead.server.streaming import streamed

router = APIRouter(prefix="/api")

UseHistory = Annotated[HistoryUseCases, use(HistoryUseCases)]
Skip = Annotated[int, Query(ge=0, le=10**9)]
DealNumber = Annotated[int, Query(ge=1, le=10**9)]


@router.get("/me/statistics")
async def statistics(history: UseHistory, caller: Caller) -> Statistics:
    return await history.statistics(caller)


@router.get("/me/progress")
async def progress(history: UseHistory, caller: Caller) -> Progress:
    """Hands are graded in idle time once this is asked for. Ask again until `ungraded` is 0."""
    return await history.progress(caller)


@router.get("/me/hands")
async def past_hands(
    history: UseHistory,
    caller: Caller,
    limit: Annotated[int, Query(ge=1, le=200)] = 20,
    skip: Skip = 0,
) -> list[PastHand]:
    """Newest first."""
    return await history.hands(caller, limit, skip)


@router.get("/me/records", dependencies=AS_A_DOWNLOAD, response_model=list[dict[str, Any]])
async def records(response: Response, history: UseHistory, caller: Caller) -> Response:
    """Every finished hand of the caller's games, as records."""
    return await streamed(history.records(caller), response)


@router.get("/tables/{table_id}/sheet")
async def sheet(
    table_id: str,
    history: UseHistory,
    caller: AtTable,
    until: Annotated[int | None, Query(ge=0)] = None,
) -> ScoreSheet:
    """Who played each hand of this game, up to the deal with that number."""
    return await history.sheet(caller, table_id, until)


@router.get("/tables/{table_id}/overview")
async def overview(table_id: str, history: UseHistory, caller: AtTable) -> GameOverview:
    """The caller's game so far, in a few lines. Ask again until every hand is graded."""
    return await history.overview(caller, table_id)


@router.get("/tables/{table_id}/off-book")
async def off_book(
    table_id: str, number: DealNumber, history: UseHistory, caller: AtTable
) -> list[OffBook]:
    """The cards with which bots left the book, in the finished hand with that number."""
    return await history.off_book(caller, table_id, number)


@router.get("/tables/{table_id}/off-book/why")
async def why_off_book(
    table_id: str, number: DealNumber, index: int, history: UseHistory, caller: AtTable
) -> WhyOffBook:
    """The book play at that action, and what a search finds that the bot's was worth."""
    return await history.why_off_book(caller, table_id, number, index)
