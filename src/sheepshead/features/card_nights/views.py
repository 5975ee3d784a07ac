"""What members, and a board, are sent of a card night."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from sheepshead.features.card_nights import results
from sheepshead.features.card_nights.night import Night, State
from sheepshead.features.card_nights.repeats import Repeat
from sheepshead.features.card_nights.results import NightStanding
from sheepshead.features.card_nights.room import Room
from sheepshead.game.names import as_read
from sheepshead.game.views.fields import Sent
from sheepshead.server.calls import Call, call_at

NightPayment = TypedDict("NightPayment", {"from": str, "to": str, "cents": int})


class RoundTable(Sent):
    number: int
    players: list[str]
    """In the pad's order, with any who have left it."""
    keys: list[str]
    left: list[int]
    totals: list[int]
    hands: int
    """How many it deals."""
    played: int
    finished: bool
    paper: bool
    """Whether it handed in its totals."""
    pad: str | None
    """Null on a board, since a pad's id is enough to write on it."""


class RoundView(Sent):
    round: int
    tables: list[RoundTable]
    finished: bool
    winners: list[str]


class NightPerson(Sent):
    key: str
    name: str
    member: bool
    here: bool
    """Whether the next draw would seat them."""
    coming: bool | None
    pinned: int | None
    table: int | None
    """In the latest round."""


class Heading(Sent):
    name: str
    club_name: str
    starts: str
    zone: str | None
    date: str
    place: str
    state: State
    rounds: int
    """How many are planned."""
    round: int
    """How many have been drawn."""


class Board(Heading):
    hands: int
    draws: list[RoundView]
    standings: list[NightStanding]
    cents: int
    settle_up: list[NightPayment]
    summary: str


class ForMembers(Sent):
    id: str
    club: str
    repeat: Repeat | None
    repeats: str | None
    """The same in words."""
    tonight: bool
    you_are_coming: bool | None


class NightView(Board, ForMembers):
    version: int
    """Of the seating."""
    runs: bool
    you: str
    call: Call | None
    board: str
    """The path of a page that anyone may read."""
    people: list[NightPerson]
    """Every member, and everyone on the night's pads."""
    apart: list[list[str]]
    """The pairs of keys that the draw keeps apart. Only those who run the club are told."""
    notes: list[str]


class ListedNight(Heading, ForMembers):
    coming: int


class ClubNights(Sent):
    runs: bool
    upcoming: list[ListedNight]
    """Soonest first, with tonight's."""
    past: list[ListedNight]
    """Newest first."""


def round_view(room: Room, number: int, with_pads: bool = True) -> RoundView:
    tables = room.round(number)
    return RoundView(
        round=number,
        tables=[
            RoundTable(
                number=table.number,
                players=[room.people[key].name for key in table.keys],
                keys=table.keys,
                left=[chair for chair in range(len(table.keys)) if chair not in table.pad.seated],
                totals=list(table.pad.totals),
                hands=table.pad.planned,
                played=table.pad.played,
                finished=table.pad.finished,
                paper=table.pad.paper,
                pad=table.pad_id if with_pads else None,
            )
            for table in tables
        ],
        finished=all(table.pad.finished for table in tables),
        winners=results.winners_of(room, tables),
    )


def board_of(room: Room, with_pads: bool = False) -> Board:
    standings = results.standings_of(room)
    payments = results.payments_of(room, standings)
    return Board(
        **_heading(room.night, room.club.name),
        hands=room.night.hands,
        draws=[round_view(room, number + 1, with_pads) for number in range(len(room.rounds))],
        standings=standings,
        cents=room.night.cents,
        settle_up=[
            {"from": standings[payer]["name"], "to": standings[payee]["name"], "cents": cents}
            for payer, payee, cents in payments
        ],
        summary=results.summary_of(room, standings, payments),
    )


def night_view(room: Room, viewer: str | None, now: float, notes: Sequence[str] = ()) -> NightView:
    night, own = room.night, room.club.member(viewer)
    return NightView(
        **board_of(room, with_pads=True),
        **_for_members(night, now, room.people[own.id].coming),
        version=night.version,
        runs=own.runs,
        you=own.id,
        call=call_at(night.call),
        board=f"/boards/{night.board_key}",
        people=[
            NightPerson(
                key=one.key,
                name=one.name,
                member=one.member,
                here=one.here,
                coming=one.coming if one.member else None,
                pinned=one.pinned,
                table=one.table,
            )
            for one in sorted(room.people.values(), key=lambda one: as_read(one.name))
        ],
        apart=[list(pair) for pair in room.apart if own.runs],
        notes=list(notes),
    )


def listed_night(
    night: Night, club_name: str, answers: dict[str, bool], own: str, now: float
) -> ListedNight:
    """`answers` says who is coming, by key, and `own` is the reader's."""
    return ListedNight(
        **_heading(night, club_name),
        **_for_members(night, now, answers.get(own)),
        coming=sum(answers.values()),
    )


def _heading(night: Night, club_name: str) -> Heading:
    return Heading(
        name=night.name,
        club_name=club_name,
        starts=night.starts.isoformat(),
        zone=night.zone,
        date=night.date,
        place=night.place,
        state=night.state,
        rounds=night.rounds,
        round=night.drawn,
    )


def _for_members(night: Night, now: float, coming: bool | None) -> ForMembers:
    return ForMembers(
        id=night.id,
        club=night.club_id,
        repeat=night.repeat,
        repeats=night.repeats,
        tonight=night.is_tonight(now),
        you_are_coming=coming,
    )
