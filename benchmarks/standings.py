"""A club's standings and page, with 10,000 hands in its season and with 100,000:
`python -m benchmarks.standings sqlite|postgres`."""

import random
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from benchmarks.ratios import Timers, compare_sizes, request_times
from sheepshead import Rules
from sheepshead.features.clubs.admissions import Admissions
from sheepshead.features.clubs.service import Clubs
from sheepshead.features.pads.for_clubs import ClubPads
from sheepshead.features.pads.outcome import Outcome
from sheepshead.features.pads.pad import Pad
from sheepshead.features.pads.service import Pads
from sheepshead.features.pads.written import Written
from sheepshead.server.guests.directory import Directory
from sheepshead.server.store.database import Database
from sheepshead.server.store.location import Location
from tests.support.serving import Server

NAMES = [f"Member {number}" for number in range(20)]
HANDS_A_NIGHT = 50


def _a_night(rng: random.Random, night: date, pad: Pad) -> Pad:
    def hand(number: int) -> Written:
        picker, partner = rng.sample(range(5), 2)
        points = rng.randrange(2, 119)
        return Written(
            outcome=Outcome(kind="picked", player=picker, partner=partner, points=points),
            dealer=number % 5,
            seated=pad.seating.seated,
            rules=pad.rules,
            written_on=pad.version,
            night=night.isoformat(),
            season=1,
        )

    return replace(pad, hands=tuple(map(hand, range(HANDS_A_NIGHT))), ended=True)


def _fill(database: Database, hands: int) -> tuple[str, str]:
    """Gives the club's id and a member's cookie."""
    guest, clubs, pads = Directory(database).create(), Clubs(database), Pads(database)
    club, rng = (
        clubs.create(guest.id, "Friday", Rules(partner="called-ace"), NAMES[0]),
        random.Random(0),
    )
    for name in NAMES[1:]:
        Admissions(database, ClubPads(database)).add_name(club.id, guest.id, name, same_person=None)
    for number in range(hands // HANDS_A_NIGHT):
        pad = pads.create(guest.id, rng.sample(NAMES, 5), None, club.id).pad
        night = date(2020, 1, 1) + timedelta(days=number)
        pads.change(pad.id, guest.id, pad.version, partial(_a_night, rng, night))
    return club.id, guest.token


def _prepare(location: Location, size: int, stack: ExitStack) -> Timers:
    with closing(Database(location)) as database:
        club, token = _fill(database, size)
    member = stack.enter_context(stack.enter_context(Server(location)).client())
    member.cookies.set("sheepshead", token, domain="127.0.0.1")
    standings = f"/api/clubs/{club}/standings"
    print(f"{sum(row['hands'] for row in member.get(standings).json()) // 5:,} hands")
    paths = {"Standings": standings, "The club's page": f"/clubs/{club}"}
    return {name: partial(request_times, member, paths[name]) for name in paths}


if __name__ == "__main__":
    compare_sizes(__doc__, _prepare)
