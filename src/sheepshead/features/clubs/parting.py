"""Undoing the joining of two records: who each then is, and under what name."""

import re

from sqlalchemy import Connection

from sheepshead.features.clubs import records
from sheepshead.features.clubs.club import Club, Member, by_person, read_club
from sheepshead.game.names import as_read, told_apart
from sheepshead.game.refusals import Illegal
from sheepshead.server.guests.profile import MAX_NAME_LENGTH


def halves(club: Club, key: str) -> list[Member]:
    """The two that undoing this record's joining leaves, under names that nobody else has."""
    if not (key in club.records and club.records[key].joined_to):
        raise Illegal("Those two are no longer joined.")
    whole = club.owners[key]
    apart = by_person(
        [one._replace(joined_to=None) if one.id == key else one for one in whole.records]
    )
    taken, named = [one.name for one in club.everyone if one != whole], []
    # A shared name goes to a member, and first to one with no phone, whose name was claimed.
    for one in sorted(apart, key=lambda one: (not one.active, one.visitor, bool(one.phones))):
        taken.append(name := _free_name(one.name, taken))
        named.append(one._replace(name=name))
    return named


def part(connection: Connection, club: Club, key: str) -> None:
    """Everyone else keeps the name that they are shown by. The caller holds the club."""
    two = {one.id: one.name for one in halves(club, key)}
    records.update(connection, key, joined_to=None)
    # A number is stored only where it must be, as a plain name is found again by typing it.
    for names in (two, {one.id: one.name for one in club.everyone} | two):
        after = read_club(connection, club.id)
        for record_id, name in names.items():
            if after.owners[record_id].name != name and after.records[record_id].name:
                records.update(connection, record_id, name=name)


def in_words(club: Club, key: str) -> str:
    two, whole = halves(club, key), club.owners[key]
    said = [
        f"They will be two people, {two[0].name} and {two[1].name}. Each keeps the hands that "
        "were played under their own name or on their own phone."
    ]
    for one in two:
        if one.phones and one.name != whole.name:
            which = "The" if len(whole.phones) == 1 else "One"
            said.append(f"{which} phone that now plays as {whole.name} will play as {one.name}.")
    for one in two:
        if not one.active:
            said.append(f"{one.name} will not be a member.")
        elif not one.phones:
            powers = ", and will not run the club" if one.runs else ""
            said.append(f"{one.name} will have no phone (“Real cards only”){powers}.")
    return " ".join(said)


def _free_name(name: str, taken: list[str]) -> str:
    """A second "Ed 2" becomes "Ed 3"."""
    if as_read(name) in map(as_read, taken):
        name = re.sub(r" \d+$", "", name)
        taken = [*taken, name]
    return told_apart([name], taken, MAX_NAME_LENGTH)[0]
