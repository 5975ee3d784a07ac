"""A finished game of friends, in which a bot made some of a player's moves."""

from dataclasses import replace

from sheepshead.game.commands import dealing
from sheepshead.game.model.entries import GroupChanged
from sheepshead.game.model.friend_group import FriendGroup
from sheepshead.game.model.kinds import FRIENDS
from sheepshead.game.model.steps import step_from
from sheepshead.rules.game import Length
from sheepshead.server.guests.directory import Directory
from sheepshead.server.guests.profile import ProfileChanges
from sheepshead.server.tables.service import Tables


def with_a_stand_in(database, guest_id, hand, bot_makes):
    """The guest has seat 0 and Bea seat 1. `bot_makes` holds places in the hand's history."""
    tables, guests = Tables(database), Directory(database)
    bea = guests.create().id
    guests.update(bea, ProfileChanges(name="Bea"))
    players = (guest_id, bea, None, None, None)
    group = FriendGroup(host=guest_id, invite="invite", grace=3600, arrivals=[guest_id, bea])
    dealt, *moves = dealing.set_hand(FRIENDS, hand, Length("hands", 1), players, "club")
    table, steps = tables.open(guest_id, dealt.model_copy(update={"group": group})), []
    for index, move in enumerate(moves):
        stands_in = move.seat == 0 and index in bot_makes
        now = GroupChanged(players=players, group=replace(group, idle=[guest_id] * stands_in))
        steps.append(step_from(table, now, None, database.now()))
        actor = None if stands_in else players[move.seat]
        steps.append(step_from(steps[-1].table, move, actor, database.now()))
        table = steps[-1].table
    tables.stored.append(steps)
    return table
