"""Puzzles, and their page."""

from typing import Annotated

from fastapi import APIRouter, Path, Request
from fastapi.responses import HTMLResponse

from sheepshead.coach.themes import TOPICS, Theme
from sheepshead.features.puzzles.collection import puzzle_themes
from sheepshead.features.puzzles.use_cases import NextPuzzle, PuzzleUseCases, Verdict
from sheepshead.game.views.fields import TableView
from sheepshead.rules.actions import parse_action
from sheepshead.server.bodies import Body
from sheepshead.server.callers import Anyone, Caller
from sheepshead.server.injection import use
from sheepshead.server.request_keys import Key
from sheepshead.server.templating import page

router = APIRouter()

PuzzleId = Annotated[str, Path(max_length=100)]
UsePuzzles = Annotated[PuzzleUseCases, use(PuzzleUseCases)]


class Answer(Body):
    action: str


class Start(Body):
    action: str | None = None


@router.get("/api/puzzles/next")
def next_puzzle(puzzles: UsePuzzles, caller: Caller, theme: Theme | None = None) -> NextPuzzle:
    """It is the same one until it has been tried."""
    return puzzles.next_for(caller, theme)


@router.post("/api/puzzles/{puzzle_id}")
def answer(
    puzzle_id: PuzzleId, body: Answer, puzzles: UsePuzzles, asker: Anyone, key: Key
) -> Verdict:
    """Only the first try moves the rating. An illegal action is no try. `why` argues for the
    first of `best`."""
    return puzzles.answer(puzzle_id, asker, key, parse_action(body.action))


@router.post("/api/puzzles/{puzzle_id}/table", status_code=201)
def play_on(
    puzzle_id: PuzzleId, body: Start, puzzles: UsePuzzles, caller: Caller, key: Key
) -> TableView:
    """A practice table, at the puzzle or just after that action."""
    action = parse_action(body.action) if body.action else None
    return puzzles.play_on(puzzle_id, caller, key, action)


@router.get("/puzzles", include_in_schema=False)
def puzzles_page(request: Request, theme: str = "") -> HTMLResponse:
    topics = {each: TOPICS[each].title for each in puzzle_themes()}
    if theme and theme not in topics:
        return page(request, "problem.html", 404, detail="No puzzle has that theme.")
    return page(request, "puzzles.html", theme=theme, topics=topics)
