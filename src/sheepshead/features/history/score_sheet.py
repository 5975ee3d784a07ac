"""Who played each hand of a table's game, and what each person scored."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sheepshead.features.history.movers import EndedHand, ended_hand, with_endings
from sheepshead.game.model.chairs import Chair, all_chairs
from sheepshead.game.model.entries import Seated
from sheepshead.game.model.steps import unfold
from sheepshead.game.model.table import Table
from sheepshead.game.views.fields import Sent
from sheepshead.game.views.names import names_of_people, with_bots
from sheepshead.server.guests.directory import Directory
from sheepshead.server.store.log import Log
from sheepshead.server.workers.slices import Slices


class _StandIn(NamedTuple):
    """What to call a bot that played for someone."""

    before_a_name: str
    alone: str


_FOR_PROGRAMS = _StandIn("Bot for", "A bot")
_FOR_PEOPLE = _StandIn("Computer for", "The computer")


class Scorer(Sent):
    name: str
    you: bool
    total: int
    hands: int


class Lineup(Sent):
    number: int
    names: list[str]
    """By chair, who played. A hand that a bot played for Ann is by "Bot for Ann"."""
    captions: list[str]
    """The same in the page's words: "Computer for Ann"."""
    own: int | None
    """The chair that the caller played."""
    shared: list[int]
    """The chairs in which a bot made some of a person's moves."""
    others: list[int]
    """Among the hand's actions, those of the caller's seat that the caller did not make."""


class ScoreSheet(Sent):
    hands: list[Lineup]
    people: list[Scorer]
    """Best first, with those who have left."""


def score_sheet(
    log: Log, guests: Directory, table: Table, viewer: str, until: int | None = None
) -> Slices[ScoreSheet]:
    """The game so far, or as far as the deal with the number `until`."""
    every = yield from _finished_hands(log, table)
    finished = [ended for ended in every if until is None or ended.table.number <= until]
    hands: Counter[str] = Counter()
    totals: Counter[str] = Counter()
    for ended, _ in finished:
        for chair, guest in ended.credit.movers.items():
            hands[guest] += ended.hands_played - ended.played_at_deal
            totals[guest] += ended.scores[chair]
    everyone = list(dict.fromkeys([*table.members, *hands]))
    names = names_of_people(table, guests.names([*table.admitted, *hands]), viewer, everyone)
    people = [
        Scorer(name=names[guest], you=guest == viewer, total=totals[guest], hands=hands[guest])
        for guest in everyone
    ]

    def lineup(hand: EndedHand) -> Lineup:
        ended, own = hand.table, hand.table.credit.chair_played_by(viewer)
        return Lineup(
            number=ended.number,
            names=_names_by_chair(ended, names, everyone, _FOR_PROGRAMS),
            captions=_names_by_chair(ended, names, everyone, _FOR_PEOPLE),
            own=own,
            shared=sorted(ended.credit.helped & ended.credit.movers.keys()),
            others=hand.made_for(ended.chairs.seat_in(own)),
        )

    return ScoreSheet(
        hands=list(map(lineup, finished)), people=sorted(people, key=lambda one: -one["total"])
    )


def names_by_seat(
    log: Log, guests: Directory, table_id: str, number: int, viewer: str
) -> list[str]:
    """Who played one finished hand, for its review."""
    if not (hand := ended_hand(log, table_id, number)):
        return []
    ended = hand.table
    everyone = list(dict.fromkeys([*ended.members, *ended.credit.movers.values()]))
    names = names_of_people(ended, guests.names([*ended.admitted, *everyone]), viewer, everyone)
    by_chair = _names_by_chair(ended, names, everyone, _FOR_PEOPLE)
    return [by_chair[chair] or "Guest" for chair in ended.chairs.by_seat]


def _names_by_chair(
    ended: Table, names: Mapping[str, str], everyone: Sequence[str], words: _StandIn
) -> list[str]:
    by_chair = tuple(
        _name_in(ended, chair, names, words) for chair in all_chairs(ended.chairs.total)
    )
    return list(with_bots(by_chair, tuple(names.get(guest, "") for guest in everyone)))


def _name_in(ended: Table, chair: Chair, names: Mapping[str, str], words: _StandIn) -> str | None:
    """None for a bot in a chair of its own."""
    if chair in ended.credit.movers:
        return names.get(ended.credit.movers[chair])
    holder = ended.players[chair]
    if holder is None or chair in ended.chairs.sitting_out:
        return names.get(holder or "")
    # A stand-in sits under its player's name, so nobody has seen it called anything else.
    return f"{words.before_a_name} {names[holder] or 'you'}" if holder in names else words.alone


def _finished_hands(log: Log, table: Table) -> Slices[list[EndedHand]]:
    """Someone who has changed device since is one person throughout."""
    finished: list[EndedHand] = []
    for step, hand in with_endings(unfold(table.id, log.from_deal(table.id, table.game_began))):
        if hand:
            finished.append(hand)
            yield
        elif isinstance(step.entry, Seated) and (succession := step.entry.succession):
            finished = [
                EndedHand(replace(ended, credit=ended.credit.handed_on(*succession)), actors)
                for ended, actors in finished
            ]
    return finished
