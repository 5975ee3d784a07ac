"""Tables at which anyone may sit. None means that nothing is left to do."""

from dataclasses import replace
from random import Random

from sheepshead.bots.levels import Level
from sheepshead.game.commands import dealing, seating
from sheepshead.game.model.entries import Dealt, Entry, Opened
from sheepshead.game.model.kinds import FRIENDS
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import NoSuchTable, TableFull
from sheepshead.rules.game import Length
from sheepshead.rules.options import Rules


def new_table(guest_id: str, rules: Rules, length: Length, bots: Level, rng: Random) -> Dealt:
    """The first entry of an open table with no host, at which the guest is dealt in with bots."""
    opened = dealing.undealt(FRIENDS, guest_id, rules, length, bots, rng=rng)
    assert opened.group
    group = replace(opened.group, host=None, open=True, strangers=[guest_id])
    return dealing.dealt_at_once(opened.model_copy(update={"group": group}), rng)


def open_from_the_start(opened: Opened) -> Opened:
    """The same first entry of a table of friends, with its door open."""
    assert opened.group
    return opened.model_copy(update={"group": replace(opened.group, open=True)})


def sit(table: Table, guest_id: str) -> Entry | None:
    """Seats a stranger, from the next deal if the game has started. Raises `TableFull`, or
    `NoSuchTable` if the table is not open to this guest."""
    if guest_id in table.members:
        return None
    if not table.group.open or guest_id in table.group.removed:
        raise NoSuchTable("That table is not open.")
    if not (free := table.free_chairs):
        raise TableFull("The table is full: every seat is taken.")
    group = table.group.joined_by(guest_id)
    if guest_id not in table.group.watchers:
        group = replace(group, strangers=[*group.strangers, guest_id])
    # The bot's total goes with the bot, so the one nearest nothing changes the game least.
    before, totals = table.credit.chair_played_by(guest_id), table.totals
    chair = min(free, key=lambda chair: (chair != before, abs(totals[chair])))
    return seating.coming_to(table, group, guest_id, chair)


def set_open(table: Table, guest_id: str, is_open: bool, now: float) -> Entry | None:
    """For the host. Closing sends nobody away, and the strangers who are here stay strangers."""
    group = seating.as_host(table, guest_id)
    if group.open == is_open:
        return None
    if not group.runs_itself:
        group = replace(group, opened_at=now, keeping={})
    return seating.seated(table, table.players, replace(group, open=is_open))


def leave_after_hand(table: Table, guest_id: str) -> Entry | None:
    """The guest plays this hand out and sees its result, but is gone before the next deal. Someone
    who holds no cards goes at once."""
    if not (table.deal and guest_id in table.players):
        return seating.leave(table, guest_id)
    if guest_id in table.group.parting:
        return None
    group = table.group.not_keeping(guest_id)
    return seating.changed(table, replace(group, parting=[*group.parting, guest_id]))
