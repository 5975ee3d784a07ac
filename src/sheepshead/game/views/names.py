"""What everyone at a table is called. No two share a name."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from sheepshead.bots.regulars import REGULARS
from sheepshead.game.model.chairs import Chair
from sheepshead.game.model.table import Table
from sheepshead.game.names import as_read, told_apart
from sheepshead.game.safe_names import safe

BOT_NAMES = tuple(REGULARS)


def names_of_people(
    table: Table, guest_names: Mapping[str, str], viewer: str, departed: Sequence[str] = ()
) -> dict[str, str]:
    """Whoever came first keeps a name. The viewer's is empty if it has none."""
    if not table.kind.shared:
        return {guest: guest_names.get(guest, "") for guest in table.members}
    arrivals = dict.fromkeys([*table.group.arrivals, *table.admitted, *departed])
    typed = {
        guest: _fit_to_show(table, guest, guest_names.get(guest, ""), viewer)
        or f"Guest {place + 1}"
        for place, guest in enumerate(arrivals)
    }
    # Bots give way to the players, and everyone else gives way to both.
    names = dict(_apart({guest: typed[guest] for guest in typed if guest in table.members}, []))
    if others := {guest: typed[guest] for guest in typed if guest not in names}:
        names |= _apart(others, [*names.values(), *names_by_chair(table, names)])
    return names if guest_names.get(viewer) else names | {viewer: ""}


def namesake_of(
    table: Table, guest_id: str, guest_names: Mapping[str, str], people: Mapping[str, str]
) -> str | None:
    """The player who kept the name that this guest typed too."""
    if not (typed := guest_names.get(guest_id)) or typed == people[guest_id]:
        return None
    others = (guest for guest in table.members if guest != guest_id)
    return next((guest for guest in others if as_read(people[guest]) == as_read(typed)), None)


def departed_movers(table: Table) -> dict[Chair, str]:
    """By chair, those who made a move in this hand and then gave the chair up."""
    movers = table.credit.movers if table.kind.shared else {}
    return {chair: guest for chair, guest in movers.items() if table.players[chair] is None}


def names_in_this_hand(table: Table, people: Mapping[str, str]) -> Sequence[str]:
    """By chair. A hand that a person began is not shown under a bot's name, though they leave."""
    names = list(names_by_chair(table, people))
    for chair, guest in departed_movers(table).items():
        name = f"Computer for {people[guest] or 'you'}" if table.in_play else people[guest]
        names[chair] = told_apart([name], names[:chair] + names[chair + 1 :])[0]
    return names


def names_by_chair(table: Table, people: Mapping[str, str]) -> tuple[str, ...]:
    players = tuple(people[guest] if guest else None for guest in table.players)
    return with_bots(players, tuple(people[guest] for guest in table.members))


@lru_cache(maxsize=2048)
def with_bots(players: tuple[str | None, ...], people: tuple[str, ...]) -> tuple[str, ...]:
    """A bot whose name a person has takes one that no chair is using."""
    taken = {as_read(name) for name in people}
    usual = {BOT_NAMES[chair] for chair, name in enumerate(players) if name is None}
    spare = [name for name in BOT_NAMES if name not in usual and as_read(name) not in taken]

    def bot_in(chair: int) -> str:
        if as_read(BOT_NAMES[chair]) not in taken:
            return BOT_NAMES[chair]
        return spare.pop() if spare else told_apart([BOT_NAMES[chair]], people)[0]

    return tuple(bot_in(chair) if name is None else name for chair, name in enumerate(players))


def _fit_to_show(table: Table, guest_id: str, name: str, viewer: str) -> str:
    """Empty for a name that a stranger must not see, if the guest or the viewer may be one. That
    includes a viewer who looks back at the time before they came, and a guest who has gone."""
    group, is_safe = table.group, safe(name) == name
    if is_safe or group.runs_itself or (viewer and viewer not in table.admitted):
        return safe(name)
    may_be_a_stranger = table.own_totals or group.opened_at or guest_id not in table.earned
    return "" if guest_id not in table.admitted and may_be_a_stranger else name


def _apart(names: dict[str, str], taken: list[str]) -> dict[str, str]:
    return dict(zip(names, told_apart(names.values(), ["You", *taken]), strict=True))
