"""What requests about the people at a table add to the log. None means nothing is left to do."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from sheepshead.tables.commands import dealing
from sheepshead.tables.model.entries import Entry, GroupChanged, Players, Said, Seated
from sheepshead.tables.model.friend_group import (
    BETWEEN_HANDS_ONLY,
    MAX_WATCHERS,
    FriendGroup,
    Phrase,
    key_of,
    new_invite,
)
from sheepshead.tables.model.table import Table
from sheepshead.tables.model.waiting import has_waited
from sheepshead.tables.refusals import Illegal, NotHost, TableFull, WrongInvite


def sit(table: Table, guest_id: str, invite: str) -> Entry | None:
    if guest_id in table.members:
        return None
    group = _invited(table, guest_id, invite).joined_by(guest_id)
    free = [seat for seat in range(len(table.players)) if seat not in table.members.values()]
    if not free:
        raise TableFull("The table is full: every seat is taken. You may watch.")
    group = replace(group, host=group.host or guest_id)
    if table.deal:
        # Someone who left by mistake goes back to the same seat.
        before = table.credit.chair_played_by(guest_id)
        seat = before if before is not None and before in free else free[0]
        return _seated(table, table.players, replace(group, coming=group.coming | {guest_id: seat}))
    return _seated(table, _placing(table.players, free[0], guest_id), group)


def watch(table: Table, guest_id: str, invite: str) -> Entry | None:
    if guest_id in table.admitted:
        return None
    group = _invited(table, guest_id, invite).joined_by(guest_id)
    if len(group.watchers) >= MAX_WATCHERS:
        raise TableFull(f"{MAX_WATCHERS} people are already watching, which is the limit.")
    return _seated(table, table.players, replace(group, watchers=[*group.watchers, guest_id]))


def leave(table: Table, guest_id: str) -> Entry | None:
    """A bot takes the seat at once."""
    if not table.kind.shared or guest_id not in table.admitted:
        return None
    return _leaving(table, table.group, guest_id)


def merge(table: Table, old: str, new: str) -> Entry | None:
    """One guest takes another's place, whatever it was."""
    if old not in table.admitted:
        # Someone who has left may come back, and their hands are still theirs.
        same = _seated(table, table.players, table.group).model_copy(
            update={"succession": (old, new)}
        )
        return (
            same if old in table.earned and table.stage == "playing" and table.kind.shared else None
        )
    if new in table.members or (new in table.admitted and old not in table.members):
        left = _leaving(table, table.group.handed_on(old, new), old)
        return left.model_copy(update={"succession": (old, new)})
    return _succeeding(table, old, new)


def start(table: Table, guest_id: str) -> Entry | None:
    if table.kind.shared:
        as_host(table, guest_id)
    return None if table.deal else dealing.deal(table)


def arrange(table: Table, guest_id: str, person: str, seat: int) -> Entry:
    """Whoever had the seat changes places with the person."""
    group, moved = as_host(table, guest_id), _person(table, person)
    if table.deal or moved not in table.members:
        raise Illegal("Players change places only before the game starts.")
    players = _placing(table.players, table.members[moved], _holder_of(table, seat))
    return _seated(table, _placing(players, seat, moved), group)


def with_chairs(table: Table, chairs: int) -> Players | None:
    """The same people in the same order, round a larger or smaller table. None for no change."""
    players = list(table.players)
    if chairs == len(players):
        return None
    if table.deal:
        raise Illegal(
            f"This game is for {len(players)} players. Start a new one to play with {chairs}."
        )
    if chairs < len(table.members):
        raise Illegal(f"{len(table.members)} people are seated, so there must be as many chairs.")
    while len(players) > chairs:
        del players[max(chair for chair, guest in enumerate(players) if guest is None)]
    return (*players, *[None] * (chairs - len(players)))


def remove(table: Table, guest_id: str, person: str) -> Entry | None:
    group = as_host(table, guest_id)
    for named in table.admitted:
        if key_of(table.id, named) == person:
            if named == group.owner:
                raise Illegal("It is their table. You are host only until they are back.")
            return _leaving(table, group if named == guest_id else group.barring(named), named)
    return None


def hand_back(table: Table, guest_id: str, person: str, seat: int) -> Entry | None:
    """Gives an absent player's seat, cards and all, to that player on another device."""
    group, returned = as_host(table, guest_id), _person(table, person)
    holder = _holder_of(table, seat)
    if holder == returned:
        return None
    if holder is None or group.is_attentive(holder):
        raise Illegal("Only the seat of a player who is away can be handed back.")
    if table.deal and returned in table.players:
        raise Illegal("That person already holds cards at this table.")
    return _succeeding(table, holder, returned)


def replace_invite(table: Table, guest_id: str) -> Entry:
    return changed(table, replace(as_host(table, guest_id), invite=new_invite()))


def set_grace(table: Table, guest_id: str, seconds: int) -> Entry:
    return changed(table, replace(as_host(table, guest_id), grace=seconds))


def ready(table: Table, guest_id: str, now: float) -> Entry | None:
    group = _group_of(table)
    return None if guest_id in group.ready else changed(table, group.made_ready(guest_id, now))


def hurry(table: Table, guest_id: str, now: float) -> Entry | None:
    """Has a bot play for someone who is present but has kept the table waiting beyond the grace."""
    group = _group_of(table)
    _require_seat(table, guest_id)
    slow = table.players[table.turn]
    if table.result or slow is None or group.has_stand_in(slow):
        return None
    if not has_waited(group.grace, table.moved_at, now):
        raise Illegal(f"A player has {group.grace} seconds for a turn before a bot may step in.")
    return changed(table, group.hurried(slow))


def come_back(table: Table, guest_id: str) -> Entry | None:
    group = _group_of(table)
    return changed(table, group.back(guest_id)) if guest_id in group.idle else None


def say(table: Table, guest_id: str, phrase: Phrase) -> Entry:
    _group_of(table)
    _require_seat(table, guest_id)
    if table.in_play and phrase in BETWEEN_HANDS_ONLY:
        raise Illegal("That could be taken for a signal. Save it for the end of the hand.")
    return Said(seat=table.members[guest_id], phrase=phrase)


def as_host(table: Table, guest_id: str) -> FriendGroup:
    group = _group_of(table)
    if group.host != guest_id:
        raise NotHost
    return group


def changed(table: Table, group: FriendGroup) -> Entry:
    return GroupChanged(players=table.players, group=group)


def _group_of(table: Table) -> FriendGroup:
    if not table.kind.shared:
        raise Illegal("That is for a table of friends, and this is a solo game.")
    return table.group


def _require_seat(table: Table, guest_id: str) -> None:
    if guest_id not in table.members:
        raise Illegal("You are watching, and have no seat.")


def _invited(table: Table, guest_id: str, invite: str) -> FriendGroup:
    group, shown = table.group, invite.strip().lower().encode(errors="replace")
    if group.removed.get(guest_id) == group.invite:
        raise WrongInvite("The host removed you from this table. Ask the host for a new link.")
    if table.kind.shared and (
        guest_id in group.watchers or secrets.compare_digest(shown, group.invite.encode())
    ):
        return group
    raise WrongInvite


def _holder_of(table: Table, chair: int) -> str | None:
    if chair >= len(table.players):
        raise Illegal(f"The seats at this table go from 0 to {len(table.players) - 1}.")
    return table.players[chair]


def _person(table: Table, key: str) -> str:
    for guest_id in table.admitted:
        if key_of(table.id, guest_id) == key:
            return guest_id
    raise Illegal("That person is no longer at the table.")


def _leaving(table: Table, group: FriendGroup, guest_id: str) -> Seated:
    others = [other for other in table.members if other != guest_id]
    rightful = [other for other in others if other in (group.owner, group.host)]
    heir = max(rightful or others, key=group.is_attentive, default=None)
    players = [None if player == guest_id else player for player in table.players]
    return _seated(table, players, group.without(guest_id).handed_on(guest_id, heir))


def _succeeding(table: Table, old: str, new: str) -> Entry:
    players = [
        new if player == old else None if player == new else player for player in table.players
    ]
    before = table.group
    group = before.without(old).without(new).handed_on(old, new)
    group = replace(
        group,
        coming=group.coming | ({new: before.coming[old]} if old in before.coming else {}),
        watchers=group.watchers + [new] * (old in before.watchers),
        arrivals=[new if guest == old else guest for guest in before.arrivals if guest != new],
    )
    return _seated(table, players, group).model_copy(update={"succession": (old, new)})


def _placing(players: Sequence[str | None], seat: int, guest_id: str | None) -> list[str | None]:
    return [*players[:seat], guest_id, *players[seat + 1 :]]


def _seated(table: Table, players: Sequence[str | None], group: FriendGroup) -> Seated:
    if table.paused:
        # It wakes only when someone is seen to be present, which starts the others' grace afresh.
        group = group.paused_for([*filter(None, players), *group.coming], table.moved_at)
    return Seated(players=tuple(players), group=group if table.kind.shared else None)
