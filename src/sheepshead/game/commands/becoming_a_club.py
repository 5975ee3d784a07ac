"""A private table becomes a club's. Whoever is seated then may join, and nobody has to."""

from dataclasses import replace

from sheepshead.game.commands import seating
from sheepshead.game.model.entries import Entry
from sheepshead.game.model.presence import others_than
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import Illegal, Stale


def check(table: Table, guest_id: str) -> None:
    """Raises `Illegal` unless the guest has a seat at a private table of friends."""
    if not (table.kind.shared and guest_id in table.members):
        raise Illegal("That is for the players at a table of friends.")
    if table.group.has_strangers:
        raise Illegal("First agree with the others to keep this table.")
    if table.group.open:
        raise Illegal("This table is open to anyone. The host must close it first.")


def count_for(table: Table, guest_id: str, club_id: str, in_place_of: str | None) -> Entry:
    """The guest has made this club. Raises `Stale` if someone else has just made one."""
    check(table, guest_id)
    if table.group.counts_for != in_place_of:
        raise Stale
    asked = others_than(guest_id, list(table.members))
    return seating.changed(table, replace(table.group, counts_for=club_id, asked_to_club=asked))


def joined(table: Table, guest_id: str) -> Entry | None:
    if guest_id not in table.group.asked_to_club:
        return None
    asked = others_than(guest_id, table.group.asked_to_club)
    return seating.changed(table, replace(table.group, asked_to_club=asked))
