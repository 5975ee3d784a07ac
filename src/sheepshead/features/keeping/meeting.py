"""What a person must know before two guests become one, which cannot be undone."""

from pydantic import BaseModel

from sheepshead.features.keeping.belongings import Belongings, belongings_of
from sheepshead.features.keeping.passkeys import Passkeys
from sheepshead.formats.figures import counted
from sheepshead.server.guests.kept import Stores
from sheepshead.server.workers.slices import Slices


class Holdings(BaseModel):
    name: str
    has: list[str]
    """In words, such as "3 finished games"."""
    passkey: bool
    link: bool
    """There is a private link."""


class Meeting(BaseModel):
    here: Holdings
    """The caller's."""
    there: Holdings
    shared_clubs: list[str]
    """Their names."""
    shared_tables: int


def meeting_of(stores: Stores, own: str, other: str) -> Slices[Meeting | None]:
    """None if `own` has nothing to lose. Two people may share a name, so that proves nothing."""
    if own == other:
        return None
    ours = yield from belongings_of(stores, own)
    here = _holdings(stores, own, ours)
    if not (ours.has_any() or here.passkey or here.link) and (
        here.name in ("", stores.guests.profile(other).name)
    ):
        return None
    theirs = yield from belongings_of(stores, other)
    tables_of = stores.tables.seats.tables_of
    return Meeting(
        here=here,
        there=_holdings(stores, other, theirs),
        shared_clubs=[name for club, name in ours.clubs.items() if club in theirs.clubs],
        shared_tables=len(set(tables_of(own)) & set(tables_of(other))),
    )


def _holdings(stores: Stores, guest_id: str, has: Belongings) -> Holdings:
    counts = {
        "unfinished game": has.unfinished_games,
        "finished game": has.finished_games,
        "played hand": has.hands,
        "puzzle": has.puzzles,
        "lesson": has.lessons,
        "score pad": has.pads,
    }
    words = [f"a place in {name}" for name in has.clubs.values()]
    words += [counted(count, thing) for thing, count in counts.items() if count]
    if has.streak:
        words.append(f"a streak of {counted(has.streak, 'day')}")
    return Holdings(
        name=has.name,
        has=words,
        passkey=bool(Passkeys(stores.database).of(guest_id)),
        link=stores.guests.has_link_key(guest_id),
    )
