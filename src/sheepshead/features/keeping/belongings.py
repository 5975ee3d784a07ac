"""What a guest has, counted as the pages that show each part count it."""

from contextlib import suppress
from typing import NamedTuple

from sheepshead.features.clubs.service import Clubs
from sheepshead.features.daily.calendar import day_at
from sheepshead.features.daily.days import Days
from sheepshead.features.daily.results import streak_of
from sheepshead.features.history.past_hands import past_hands_in
from sheepshead.features.pads.service import Pads
from sheepshead.features.puzzles.service import Puzzles
from sheepshead.game.refusals import NoSuchTable
from sheepshead.server.guests.kept import Stores
from sheepshead.server.limits import UNFINISHED
from sheepshead.server.workers.slices import Slices


class Belongings(NamedTuple):
    name: str
    unfinished_games: int
    finished_games: int
    hands: int
    streak: int
    puzzles: int
    clubs: dict[str, str]
    """Their names, by id."""
    pads: int
    lessons: int

    def has_any(self) -> bool:
        """Besides a name."""
        return any(self[1:])


def belongings_of(stores: Stores, guest_id: str) -> Slices[Belongings]:
    database, unfinished, pads = stores.database, 0, 0
    hands = yield from past_hands_in(stores).summaries(guest_id)
    for table_id in stores.tables.seats.tables_of(guest_id, stages=UNFINISHED):
        with suppress(NoSuchTable):
            unfinished += not stores.tables.load(table_id).winners
        yield
    for _ in Pads(database).kept_by(guest_id):
        pads += 1
        yield
    profile = stores.guests.profile(guest_id)
    return Belongings(
        name=profile.name,
        unfinished_games=unfinished,
        finished_games=sum(hand.game is not None for hand in hands),
        hands=sum(hand.role not in ("sat-out", "thrown-in") for hand in hands),
        streak=streak_of(Days(database).tries(guest_id), day_at(database.now())),
        puzzles=len(Puzzles(database).tries(guest_id)),
        clubs=Clubs(database).names_for(guest_id),
        pads=pads,
        lessons=len(profile.lessons_done),
    )
