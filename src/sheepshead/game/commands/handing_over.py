"""What the host may do about a player who is away or has left. None means nothing is left to do."""

from sheepshead.game.commands import seating
from sheepshead.game.model.chairs import Chair
from sheepshead.game.model.entries import Entry
from sheepshead.game.model.friend_group import key_of
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import Illegal


def hand_back(table: Table, guest_id: str, person: str, seat: Chair) -> Entry | None:
    """Like `same_person`, for whoever holds that seat."""
    seating.as_host(table, guest_id)
    new, old = seating.person_with(table, person), seating.holder_of(table, seat)
    if old == new or (new in table.players and table.next_chairs[new] == seat):
        return None
    if old is None or table.group.is_attentive(old):
        raise Illegal("Only the seat of a player who is away can be handed back.")
    return _as_one(table, old, new)


def same_person(table: Table, guest_id: str, person: str, absent: str) -> Entry | None:
    """Someone here is the absent player on another device, and has that player's score and seat."""
    seating.as_host(table, guest_id)
    new, old = seating.person_with(table, person), _absentee(table, absent)
    return None if old is None or old == new else _as_one(table, old, new)


def give_seat(table: Table, guest_id: str, person: str, absent: str) -> Entry | None:
    """The absent player leaves, with their score, and someone else comes to the seat."""
    group = seating.as_host(table, guest_id)
    newcomer, holder = seating.person_with(table, person), _absentee(table, absent)
    if holder is None or holder not in table.members:
        if newcomer in table.members:
            return None
        raise Illegal("That player has left the table, and has no seat to give.")
    if newcomer == holder or newcomer in table.players:
        raise Illegal("That person already has a seat at this table.")
    emptied = table.after(seating.leaving(table, group, holder))
    return seating.coming_to(emptied, emptied.group, newcomer, table.next_chairs[holder])


def _absentee(table: Table, key: str) -> str | None:
    """None for a guest whom the table has forgotten, as it does once it knows their new device."""
    named = next((guest for guest in table.known if key_of(table.id, guest) == key), None)
    if named and named in table.admitted and table.group.is_attentive(named):
        raise Illegal("That player is here now, so nothing has been changed.")
    return named


def _as_one(table: Table, old: str, new: str) -> Entry:
    if old in table.group.strangers or new in table.group.strangers:
        raise Illegal("That is only for people who came by invitation.")
    movers = table.credit.movers.values()
    if old in movers and (new in movers or (table.in_play and new in table.players)):
        raise Illegal("Both have had cards in this hand. Try again after the next deal.")
    has_seen_cards = table.deal and (new in table.players or new in movers)
    if old in table.members and not has_seen_cards:
        return seating.succeeding(table, old, new)
    # Nobody may see two seats' cards, so the move to the old seat waits for the next deal.
    group = table.group.become_one(old, new)
    if old in table.members and not table.sat_before(new, old):
        group = group.expecting(new, table.next_chairs[old])
    players = [None if player == old else player for player in table.players]
    return seating.seated(table, players, group, succession=(old, new))
