"""Getting a puzzle, answering it, and playing its hand out."""

from functools import partial
from typing import Any

from pydantic import BaseModel, ConfigDict

from sheepshead.coach.themes import Theme
from sheepshead.features.puzzles.collection import Puzzle, puzzle_themes, puzzles
from sheepshead.features.puzzles.explaining import explain
from sheepshead.features.puzzles.service import Puzzles
from sheepshead.game.refusals import Illegal, NotFound
from sheepshead.game.views.fields import TableView
from sheepshead.game.views.lone_hand import view_of_a_hand
from sheepshead.rules.actions import Action
from sheepshead.server.guests.asker import Asker
from sheepshead.server.services import Services
from sheepshead.server.store.replies import RequestKey, once
from sheepshead.server.table_access import practise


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


class Verdict(BaseModel):
    solved: bool
    best: list[str]
    why: str
    rating: int
    change: int
    themes: list[Theme]


class PuzzleUseCases:
    def __init__(self, services: Services) -> None:
        self._services, self._puzzles = services, Puzzles(services.database)

    def next_for(self, guest_id: str | None, theme: Theme | None) -> NextPuzzle:
        if theme and theme not in puzzle_themes():
            raise NotFound(f"No puzzle has that theme. Choose from {', '.join(puzzle_themes())}.")
        rules = self._services.guests.profile(guest_id).rules
        partner = rules.partner if rules else None
        puzzle, rating, answers, again = self._puzzles.next_for(guest_id, theme, partner)
        hand = puzzle.hand
        return NextPuzzle(
            id=puzzle.id,
            request={**puzzle.view.to_json(), "seed": 0},
            view=view_of_a_hand(hand, hand.turn),
            rating=rating,
            answers=answers,
            again=again,
        )

    def answer(
        self, puzzle_id: str, asker: Asker, key: RequestKey | None, action: Action
    ) -> Verdict:
        """Judges the action, and rates it if it is the first try. An illegal one is no try."""
        puzzle = _puzzle_allowing(puzzle_id, action)
        guest_id, solved, why = asker.enrolled(), action in puzzle.best, explain(puzzle, action)
        rate = partial(self._puzzles.answer, guest_id, puzzle, solved)
        before, after = once(self._services.database, guest_id, key, rate)
        return Verdict(
            solved=solved,
            best=sorted(puzzle.best, key=lambda each: each != why.answer),
            why=why.text,
            rating=after,
            change=after - before,
            themes=list(puzzle.themes),
        )

    def play_on(
        self, puzzle_id: str, guest_id: str | None, key: RequestKey | None, action: Action | None
    ) -> TableView:
        """Opens a practice table at a puzzle that the guest has tried, or after the action."""
        puzzle = _puzzle_allowing(puzzle_id, action)
        if not (guest_id and self._puzzles.has_tried(guest_id, puzzle)):
            raise Illegal("Answer the puzzle first. Playing it on shows the cards.")
        hand = puzzle.hand.apply(action) if action else puzzle.hand
        open_table = partial(practise, self._services, guest_id, hand, puzzle.hand.turn)
        return once(self._services.database, guest_id, key, open_table)


def _puzzle_allowing(puzzle_id: str, action: Action | None) -> Puzzle:
    """Raises `NotFound` if there is no such puzzle, and `Illegal` if it forbids the action."""
    if (puzzle := puzzles().get(puzzle_id)) is None:
        raise NotFound("There is no such puzzle.")
    if action and (reason := puzzle.hand.why_not(action)):
        raise Illegal(reason)
    return puzzle
