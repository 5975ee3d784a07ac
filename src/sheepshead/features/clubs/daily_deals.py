"""How a club's members did at one day's deals. The daily deals are built on clubs, so they supply
the tries."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple, Protocol

from sheepshead.features.clubs.club import Club

STARTED_AS = "daily_tries"
"""The name under which `Services.started` has the `DailyTries`."""


class GuestTry(NamedTuple):
    guest_id: str
    partner: str
    score: int | None
    """None until it is finished."""
    par: int


class DailyTries(Protocol):
    def today(self) -> str: ...

    def on(self, day: str, guest_ids: Collection[str]) -> list[GuestTry]:
        """These guests' tries under either rule, in the order that they were finished."""


class MemberScore(NamedTuple):
    name: str
    score: int
    you: bool


class Board(NamedTuple):
    """One rule's deals, which the reader has finished."""

    partner: str
    par: int
    scores: list[MemberScore]
    """Best first."""
    elsewhere: bool
    """Whether the reader's score was made on another of their phones."""


class Unplayed(NamedTuple):
    """One rule's deals, which the reader has not finished. It tells no score."""

    partner: str
    finished: int
    """How many members have."""
    started: bool
    """Whether the reader has."""


class ClubDay(NamedTuple):
    club_id: str
    club_name: str
    boards: list[Board]
    unplayed: list[Unplayed]
    """Those that a member has finished or the reader has started, and the club's own until the
    reader has finished some. First come any that are started, and then the club's."""


def club_day(tries: DailyTries, club: Club, guest_id: str | None, day: str) -> ClubDay:
    """As that member may see it. Someone with two phones counts once, by the try that they
    finished first, since at the other they knew the cards."""
    own, own_rule = club.member(guest_id), str(club.rules.partner)
    owners = {phone.guest_id or "": member for member in club.members for phone in member.phones}
    counted: dict[str, dict[str, GuestTry]] = defaultdict(dict)
    started = set()
    for one in tries.on(day, owners.keys()):
        if one.score is not None:
            counted[one.partner].setdefault(owners[one.guest_id].id, one)
        elif one.guest_id == guest_id:
            started.add(one.partner)

    boards, unplayed = [], []
    rules = {own_rule, *counted, *started}
    for partner in sorted(rules, key=lambda rule: (rule not in started, rule != own_rule, rule)):
        finished = counted[partner]
        if ours := finished.get(own.id):
            scores = [
                MemberScore(owners[one.guest_id].name, one.score or 0, one == ours)
                for one in finished.values()
            ]
            scores.sort(key=lambda row: -row.score)
            boards.append(Board(partner, ours.par, scores, ours.guest_id != guest_id))
        else:
            unplayed.append(Unplayed(partner, len(finished), partner in started))
    worth_a_word = [one for one in unplayed if one.finished or one.started or not boards]
    return ClubDay(club.id, club.name, boards, worth_a_word)
