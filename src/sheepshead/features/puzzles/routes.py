"""Puzzles, and their page."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ConfigDict

from sheepshead.coach.themes import TOPICS, Theme
from sheepshead.features.puzzles.collection import Puzzle, puzzle_themes, puzzles
from sheepshead.features.puzzles.explaining import explain
from sheepshead.features.puzzles.service import Puzzles
from sheepshead.game.refusals import Illegal, NotFound
from sheepshead.game.views.fields import TableView
from sheepshead.game.views.lone_hand import view_of_a_hand
from sheepshead.rules.actions import Action, parse_action
from sheepshead.server.bodies import Body
from sheepshead.server.context import Caller, Key, Running, enrol
from sheepshead.server.templating import page

router = APIRouter()


class NextPuzzle(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    id: str
    request: dict[str, Any]
    """The position, as a bot would get it."""
    view: TableView
    rating: int
    """The caller's."""
    answers: int
    """How many puzzles the caller has answered."""
    again: bool
    """The caller has tried it before."""


class Answer(Body):
    action: str


class Start(Body):
    action: str | None = None


class Verdict(BaseModel):
    solved: bool
    best: list[str]
    why: str
    rating: int
    change: int
    themes: list[Theme]


def _puzzle(puzzle_id: Annotated[str, Path(max_length=100)]) -> Puzzle:
    if puzzle_id not in puzzles():
        raise NotFound("There is no such puzzle.")
    return puzzles()[puzzle_id]


Asked = Annotated[Puzzle, Depends(_puzzle)]


def _legal(puzzle: Puzzle, text: str) -> Action:
    action = parse_action(text)
    if reason := puzzle.hand.why_not(action):
        raise Illegal(reason)
    return action


def _check(theme: Theme | None) -> None:
    if theme and theme not in puzzle_themes():
        raise NotFound(f"No puzzle has that theme. Choose from {', '.join(puzzle_themes())}.")


@router.get("/api/puzzles/next")
def next_puzzle(services: Running, caller: Caller, theme: Theme | None = None) -> NextPuzzle:
    """It is the same one until it has been tried."""
    _check(theme)
    puzzle, rating, answers, again = Puzzles(services.database).next_for(caller, theme)
    hand = puzzle.hand
    return NextPuzzle(
        id=puzzle.id,
        request={**puzzle.view.to_json(), "seed": 0},
        view=view_of_a_hand(hand, hand.turn),
        rating=rating,
        answers=answers,
        again=again,
    )


@router.post("/api/puzzles/{puzzle_id}")
async def answer(
    puzzle: Asked,
    body: Answer,
    request: Request,
    response: Response,
    services: Running,
    caller: Caller,
    key: Key,
) -> Verdict:
    """Only the first try moves the rating. An illegal action is no try. `why` argues for the
    first of `best`."""
    action = _legal(puzzle, body.action)
    guest_id = caller or await enrol(request, response, services)
    solved, why = action in puzzle.best, await asyncio.to_thread(explain, puzzle, action)

    def rate() -> list[int]:
        return list(Puzzles(services.database).answer(guest_id, puzzle, solved))

    before, after = await asyncio.to_thread(services.once, guest_id, key, rate)
    return Verdict(
        solved=solved,
        best=sorted(puzzle.best, key=lambda each: each != why.answer),
        why=why.text,
        rating=after,
        change=after - before,
        themes=list(puzzle.themes),
    )


@router.post("/api/puzzles/{puzzle_id}/table", status_code=201)
def play_on(puzzle: Asked, body: Start, services: Running, caller: Caller, key: Key) -> TableView:
    """A practice table, at the puzzle or just after that action."""
    hand = puzzle.hand
    after = hand.apply(_legal(puzzle, body.action)) if body.action else hand
    if not (caller and Puzzles(services.database).has_tried(caller, puzzle)):
        raise Illegal("Answer the puzzle first. Playing it on shows the cards.")
    return services.once(caller, key, lambda: services.practise(caller, after, hand.turn))


@router.get("/puzzles", include_in_schema=False)
def puzzles_page(request: Request, theme: str = "") -> HTMLResponse:
    topics = {each: TOPICS[each].title for each in puzzle_themes()}
    if theme and theme not in topics:
        return page(request, "problem.html", 404, detail="No puzzle has that theme.")
    return page(request, "puzzles.html", theme=theme, topics=topics)
