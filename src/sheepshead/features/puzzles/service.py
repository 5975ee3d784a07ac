"""Which puzzle a guest gets next, and what an answer does to the ratings."""

import random
from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Row, select

from sheepshead.coach.themes import Theme
from sheepshead.features.puzzles.collection import Puzzle, puzzles, puzzles_for
from sheepshead.features.puzzles.ratings import PUZZLE_DEVIATION, Rating
from sheepshead.features.puzzles.schema import puzzle_ratings, puzzle_tries, solvers
from sheepshead.rules.options import PartnerRule
from sheepshead.server.store.database import Database

EASIER_BY = 100
"""So that about two in three are solved."""
NEAREST = 20
BACK_AFTER_ANSWERS, BACK_AFTER_SECONDS = 10, 20 * 60 * 60
"""A missed puzzle comes back after either."""


class Solver(NamedTuple):
    rating: Rating
    answers: int
    offered: dict[str, str]
    """By theme, or "" for any, the puzzle that awaits an answer."""


class PuzzleTry(NamedTuple):
    puzzle_id: str
    solved: bool
    rating: int
    tried_at: float
    missed_at: float | None
    last_answer: int


class Offer(NamedTuple):
    puzzle: Puzzle
    rating: int
    answers: int
    again: bool


class Puzzles:
    def __init__(self, database: Database) -> None:
        self._database = database

    def next_for(
        self, guest_id: str | None, theme: Theme | None, partner: PartnerRule | None = None
    ) -> Offer:
        """The guest's next puzzle, which stays the same until it is answered or the partner rule
        changes. Nothing is stored for someone with no cookie."""
        suitable = puzzles_for(theme, partner)
        if guest_id is None:
            return Offer(_first_of(suitable), round(Rating().rating), answers=0, again=False)
        with self._database.reading() as connection:
            solver = _solver(connection, guest_id)
        puzzle = _awaiting(solver, theme, suitable)
        puzzle = puzzle or self._database.atomically(lambda: self._offer(guest_id, theme, suitable))
        again = self.has_tried(guest_id, puzzle)
        return Offer(puzzle, round(solver.rating.rating), solver.answers, again)

    def answer(self, guest_id: str, puzzle: Puzzle, solved: bool) -> tuple[int, int]:
        """Gives the guest's rating before and after. Only the first try moves it."""
        with self._database.writing() as connection:
            before, answers, offered = _held_solver(connection, guest_id)
            rating, now = before, self._database.now()
            latest = {"missed_at": None if solved else now, "last_answer": answers + 1}
            if not self.has_tried(guest_id, puzzle):
                rating = _rate(connection, before, puzzle, solved)
                first = {"solved": solved, "rating": round(rating.rating), "tried_at": now}
                key = {"guest_id": guest_id, "puzzle_id": puzzle.id}
                connection.execute(puzzle_tries.insert(), {**key, **first, **latest})
            elif puzzle.id in offered.values():
                again = puzzle_tries.update().filter_by(**_key(guest_id, puzzle))
                connection.execute(again, latest)
            else:
                # It has not come back yet, and the right answer has just been shown.
                return round(before.rating), round(before.rating)
            left = {theme: each for theme, each in offered.items() if each != puzzle.id}
            _store(connection, guest_id, Solver(rating, answers + 1, left))
        return round(before.rating), round(rating.rating)

    def has_tried(self, guest_id: str, puzzle: Puzzle) -> bool:
        query = select(puzzle_tries.c.solved).filter_by(**_key(guest_id, puzzle))
        with self._database.reading() as connection:
            return connection.scalar(query) is not None

    def tries(self, guest_id: str) -> list[PuzzleTry]:
        """Each puzzle that the guest has tried, in the order of the first tries."""
        columns = (puzzle_tries.c[name] for name in PuzzleTry._fields)
        query = select(*columns).filter_by(guest_id=guest_id).order_by(puzzle_tries.c.tried_at)
        with self._database.reading() as connection:
            return [PuzzleTry(*row) for row in connection.execute(query)]

    def rating_of(self, guest_id: str) -> int:
        with self._database.reading() as connection:
            return round(_solver(connection, guest_id).rating.rating)

    def merge(self, old: str, new: str) -> None:
        """The rating that rests on more answers is kept, with the tries that led to it."""
        with self._database.writing() as connection:
            ours = _solver(connection, old)
            if ours.answers:
                theirs = _held_solver(connection, new)
                kept, other = (old, new) if ours.answers > theirs.answers else (new, old)
                _store(connection, new, ours if kept == old else theirs)
                tries = _joined(self.tries(kept), self.tries(other))
                connection.execute(
                    puzzle_tries.delete().where(puzzle_tries.c.guest_id.in_([old, new]))
                )
                rows = [{"guest_id": new, **each._asdict()} for each in tries]
                connection.execute(puzzle_tries.insert(), rows)

    def _offer(self, guest_id: str, theme: Theme | None, suitable: Sequence[Puzzle]) -> Puzzle:
        with self._database.writing() as connection:
            solver = _held_solver(connection, guest_id)
            puzzle = _awaiting(solver, theme, suitable)
            if puzzle is None and solver.answers:
                query = select(puzzle_ratings.c.puzzle_id, puzzle_ratings.c.rating)
                ratings = dict(connection.execute(query).all())
                puzzle = _choose(
                    suitable, ratings, solver, self.tries(guest_id), self._database.now()
                )
            puzzle = puzzle or _first_of(suitable)
            offered = {**solver.offered, theme or "": puzzle.id}
            _store(connection, guest_id, solver._replace(offered=offered))
        return puzzle


def _awaiting(solver: Solver, theme: Theme | None, suitable: Sequence[Puzzle]) -> Puzzle | None:
    puzzle = puzzles().get(solver.offered.get(theme or "", ""))
    return puzzle if puzzle and any(each is puzzle for each in suitable) else None


def _joined(kept: Sequence[PuzzleTry], other: Sequence[PuzzleTry]) -> list[PuzzleTry]:
    """The kept guest's tries, with the other's at puzzles that are not among them. Those did not
    move the rating that is kept, so each is given that rating as it stood then."""
    tried = {each.puzzle_id for each in kept}
    ratings = [round(Rating().rating), *(each.rating for each in kept)]
    moments = [each.tried_at for each in kept]
    added = (
        each._replace(rating=ratings[bisect(moments, each.tried_at)])
        for each in other
        if each.puzzle_id not in tried
    )
    return [*kept, *added]


def _first_of(suitable: Sequence[Puzzle]) -> Puzzle:
    """A newcomer's puzzle. It depends on nothing stored, so getting a cookie does not change it."""
    return min(suitable, key=lambda each: abs(each.rating - (Rating().rating - 2 * EASIER_BY)))


def _choose(
    suitable: Sequence[Puzzle],
    ratings: dict[str, float],
    solver: Solver,
    tries: list[PuzzleTry],
    now: float,
) -> Puzzle:
    by_id = {puzzle.id: puzzle for puzzle in suitable}
    tried = sorted((one for one in tries if one.puzzle_id in by_id), key=lambda t: t.last_answer)
    fresh = by_id.keys() - {one.puzzle_id for one in tried}
    for one in tried:
        if not fresh or _is_due(one, solver, now):
            return by_id[one.puzzle_id]
    aim = solver.rating.rating - EASIER_BY
    nearest = sorted(fresh, key=lambda each: abs(ratings.get(each, by_id[each].rating) - aim))
    return by_id[random.choice(nearest[:NEAREST])]


def _is_due(one: PuzzleTry, solver: Solver, now: float) -> bool:
    return one.missed_at is not None and (
        solver.answers >= one.last_answer + BACK_AFTER_ANSWERS
        or now >= one.missed_at + BACK_AFTER_SECONDS
    )


def _rate(connection: Connection, own: Rating, puzzle: Puzzle, solved: bool) -> Rating:
    query = select(puzzle_ratings).filter_by(puzzle_id=puzzle.id).with_for_update()
    row = connection.execute(query).first()
    its = _rating_in(row) if row else Rating(puzzle.rating, PUZZLE_DEVIATION)
    store = (
        puzzle_ratings.update().filter_by(puzzle_id=puzzle.id) if row else puzzle_ratings.insert()
    )
    connection.execute(store, {"puzzle_id": puzzle.id, **its.after((own, not solved))._asdict()})
    return own.after((its, solved))


def _solver(connection: Connection, guest_id: str) -> Solver:
    row = connection.execute(select(solvers).filter_by(guest_id=guest_id)).first()
    return Solver(_rating_in(row), row.answers, row.offered) if row else Solver(Rating(), 0, {})


def _held_solver(connection: Connection, guest_id: str) -> Solver:
    """Reads the guest's row, making it if need be, and locks it until the transaction ends."""
    hold = solvers.update().filter_by(guest_id=guest_id).values(answers=solvers.c.answers)
    if not connection.execute(hold).rowcount:
        row = {"guest_id": guest_id, **Rating()._asdict(), "answers": 0, "offered": {}}
        connection.execute(solvers.insert(), row)
    return _solver(connection, guest_id)


def _store(connection: Connection, guest_id: str, solver: Solver) -> None:
    row = {**solver.rating._asdict(), "answers": solver.answers, "offered": solver.offered}
    connection.execute(solvers.update().filter_by(guest_id=guest_id), row)


def _rating_in(row: Row[*tuple[object, ...]]) -> Rating:
    return Rating(row.rating, row.deviation, row.volatility)


def _key(guest_id: str, puzzle: Puzzle) -> dict[str, str]:
    return {"guest_id": guest_id, "puzzle_id": puzzle.id}
