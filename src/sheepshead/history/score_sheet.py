"""Who played each hand of a table's game, and what each person scored."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from sheepshead.guests.directory import Directory
from sheepshead.store.log import Log
from sheepshead.tables.model.entries import Acted, Seated
from sheepshead.tables.model.steps import unfold
from sheepshead.tables.model.table import Table
from sheepshead.tables.views.fields import Sent
from sheepshead.tables.views.names import names_of_people, with_bots


class Scorer(Sent):
    name: str
    you: bool
    total: int
    hands: int


class Lineup(Sent):
    number: int
    names: list[str]
    """By chair, who played. A hand that a bot played for Ann is by "Bot for Ann"."""
    own: int | None
    """The chair that the caller played."""
    shared: list[int]
    """The chairs in which a bot made some of a person's moves."""


class ScoreSheet(Sent):
    hands: list[Lineup]
    people: list[Scorer]
    """Best first, with those who have left."""


def score_sheet(log: Log, guests: Directory, table: Table, viewer: str, until: int) -> ScoreSheet:
    finished = [ended for ended in _finished_hands(log, table) if ended.number <= until]
    hands: Counter[str] = Counter()
    totals: Counter[str] = Counter()
    for ended in finished:
        for chair, guest in ended.credit.movers.items():
            hands[guest] += ended.hands_played - ended.played_at_deal
            totals[guest] += ended.scores[chair]
    everyone = list(dict.fromkeys([*table.members, *hands]))
    names = names_of_people(table, guests.names([*table.admitted, *hands]), viewer, everyone)
    people = [
        Scorer(name=names[guest], you=guest == viewer, total=totals[guest], hands=hands[guest])
        for guest in everyone
    ]

    def lineup(ended: Table) -> Lineup:
        by_chair = tuple(_name_in(ended, chair, names) for chair in range(ended.chairs.total))
        return Lineup(
            number=ended.number,
            names=list(with_bots(by_chair, tuple(names[guest] for guest in everyone))),
            own=ended.credit.chair_played_by(viewer),
            shared=sorted(ended.credit.helped & ended.credit.movers.keys()),
        )

    return ScoreSheet(
        hands=list(map(lineup, finished)), people=sorted(people, key=lambda one: -one["total"])
    )


def _name_in(ended: Table, chair: int, names: Mapping[str, str]) -> str | None:
    """None for a bot in a chair of its own."""
    if chair in ended.credit.movers:
        return names.get(ended.credit.movers[chair])
    holder = ended.players[chair]
    if holder is None or chair in ended.chairs.sitting_out:
        return names.get(holder or "")
    # A stand-in sits under its player's name, so nobody has seen it called anything else.
    return f"Bot for {names[holder] or 'you'}" if holder in names else "A bot"


def _finished_hands(log: Log, table: Table) -> list[Table]:
    """Someone who has changed device since is one person throughout."""
    finished: list[Table] = []
    for entry, after, *_ in unfold(table.id, log.from_deal(table.id, table.game_began)):
        if isinstance(entry, Acted) and after.result:
            finished.append(after)
        elif isinstance(entry, Seated) and (succession := entry.succession):
            finished = [
                replace(ended, credit=ended.credit.handed_on(*succession)) for ended in finished
            ]
    return finished
