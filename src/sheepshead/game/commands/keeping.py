"""People who met as strangers agree to keep their table. If they all do, it becomes a private one
where it stands. If only some do, those may move to a new one, and the rest play on undisturbed."""

from dataclasses import replace
from random import Random

from sheepshead.game.commands import dealing, seating
from sheepshead.game.model.entries import Entry, Opened
from sheepshead.game.model.friend_group import MAX_GONE, OwnTable, new_invite
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import Illegal, Stale


def agree(table: Table, guest_id: str) -> Entry | None:
    """It is an agreement with the people who are here now. So whoever agreed before this guest
    came is asked again."""
    group = table.group
    if guest_id not in table.members:
        raise Illegal("You are watching, and have no seat.")
    if not group.has_strangers or guest_id in group.keeping:
        return None
    if len(table.members) == 1:
        raise Illegal("Nobody else is here yet to keep the table with.")
    if guest_id in group.parting:
        raise Illegal("You are leaving this table after the hand.")
    standing = {other: met for other, met in group.keeping.items() if guest_id in met}
    keeping = standing | {guest_id: list(table.members)}
    return seating.changed(table, replace(group, keeping=keeping))


def withdraw(table: Table, guest_id: str) -> Entry | None:
    if guest_id not in table.group.keeping:
        return None
    return seating.changed(table, table.group.not_keeping(guest_id))


def kept_by_all(table: Table, rng: Random) -> Entry | None:
    """Makes the table private, once every stranger and any host has agreed. With no host, the
    first who agreed becomes one."""
    group = table.group
    needed = {*group.strangers, *filter(None, [group.rightful_host])}
    if not (group.has_strangers and len(group.keeping) > 1 and needed <= group.keeping.keys()):
        return None
    if not group.host:
        group = replace(group, host=next(iter(group.keeping)), invite=new_invite(rng))
    return seating.seated(
        table, table.players, replace(group, open=False, strangers=[], keeping={})
    )


def own_table(table: Table, guest_id: str, rng: Random) -> Opened:
    """The first entry of a private table like this one, with the guest as its host."""
    if not table.group.may_move(guest_id):
        raise Illegal("You and at least one other must first agree to keep the table.")
    chairs = len(table.players) if len(table.players) > table.next_rules.seats else None
    how = table.next_rules, table.length, table.next_bots
    return dealing.undealt(table.kind, guest_id, *how, players=chairs, rng=rng)


def move_to(table: Table, guest_id: str, own: OwnTable) -> Entry | None:
    """The guest leaves for that table, and the others who have agreed may follow when they like.
    Raises `Stale` if one of them has just gone to another."""
    group = table.group
    if guest_id not in group.own_tables and group.may_move(guest_id):
        own_tables = group.own_tables | dict.fromkeys(group.keeping, own)
        group = replace(group, keeping={}, own_tables=dict([*own_tables.items()][-MAX_GONE:]))
    if group.own_tables.get(guest_id) != own:
        raise Stale
    return seating.leaving(table, group, guest_id) if guest_id in table.admitted else None
