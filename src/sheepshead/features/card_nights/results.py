"""A night's standings, its rounds' winners and its money, worked out from the room."""

from collections import Counter
from collections.abc import Sequence

from sheepshead.features.card_nights.room import NightTable, Room
from sheepshead.features.pads.money import Payment, settle_up
from sheepshead.formats.figures import counted, dollars, long_date, signed
from sheepshead.game.names import as_read
from sheepshead.game.views.fields import Sent


class NightStanding(Sent):
    key: str
    name: str
    place: int
    """Those who tie share one, and the next is skipped."""
    total: int
    rounds: list[int]
    missed: list[int]
    """The numbers of the rounds in which they had no seat."""


def standings_of(room: Room) -> list[NightStanding]:
    """Best first. Until the night ends, those who are waiting for a first seat come last."""
    rounds = [_scores(tables) for tables in room.rounds]
    seated = {key for scores in rounds for key in scores}
    waiting = set() if room.night.ended else {person.key for person in room.here}
    ranks = {key: (key not in seated, -sum(one[key] for one in rounds)) for key in seated | waiting}
    ordered = sorted(ranks, key=lambda key: (ranks[key], as_read(room.people[key].name)))
    places: dict[tuple[bool, int], int] = {}
    return [
        NightStanding(
            key=key,
            name=room.people[key].name,
            place=places.setdefault(ranks[key], place),
            total=-ranks[key][1],
            rounds=[scores[key] for scores in rounds],
            missed=[number for number, scores in enumerate(rounds, 1) if key not in scores],
        )
        for place, key in enumerate(ordered, 1)
    ]


def winners_of(room: Room, tables: Sequence[NightTable]) -> list[str]:
    """Those with the round's best score. There are none until it, or the night, is over."""
    over = room.night.ended or all(table.pad.finished for table in tables)
    if not over or all(table.pad.blank for table in tables):
        return []
    scores = _scores(tables)
    best = max(scores.values())
    return sorted((room.people[key].name for key in scores if scores[key] == best), key=as_read)


def payments_of(room: Room, standings: Sequence[NightStanding]) -> list[Payment]:
    """People are numbered as in the standings."""
    cents = room.night.cents
    return settle_up([one["total"] for one in standings], cents) if cents else []


def summary_of(room: Room, standings: Sequence[NightStanding], payments: Sequence[Payment]) -> str:
    night, names = room.night, [one["name"] for one in standings]
    so_far = "" if night.ended else " so far"
    lines = [
        f"{night.name}: Sheepshead at {room.club.name}",
        f"{long_date(night.date)}: {counted(len(names), 'player')}, "
        f"{counted(len(room.rounds), 'round')}{so_far}",
        *(f"{one['place']}. {one['name']} {signed(one['total'])}" for one in standings),
    ]
    for number, tables in enumerate(room.rounds, 1):
        if winners := winners_of(room, tables):
            best = signed(max(_scores(tables).values()))
            lines.append(f"Best in round {number}: {' and '.join(winners)} {best}")
    if payments:
        lines.append(f"At {dollars(night.cents)} a point:")
        lines += (f"{names[one]} pays {names[to]} {dollars(cents)}" for one, to, cents in payments)
    return "\n".join(lines)


def _scores(tables: Sequence[NightTable]) -> Counter[str]:
    scores: Counter[str] = Counter()
    for table in tables:
        for key, total in zip(table.keys, table.pad.totals, strict=True):
            scores[key] += total
    return scores
