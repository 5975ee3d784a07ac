"""What requests about the people at a table add to the log. None means nothing is left to do."""

import hmac
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from sheepshead.game.commands import dealing
from sheepshead.game.model.chairs import Chair
from sheepshead.game.model.entries import Entry, GroupChanged, Players, Said, Seated
from sheepshead.game.model.friend_group import (
    MAX_WATCHERS,
    FriendGroup,
    key_of,
    new_invite,
)
from sheepshead.game.model.phrases import BETWEEN_HANDS_ONLY, Phrase
from sheepshead.game.model.presence import others_than
from sheepshead.game.model.table import Table
from sheepshead.game.model.waiting import has_waited
from sheepshead.game.refusals import Illegal, NotHost, TableFull, WrongInvite


def sit(table: Table, guest_id: str, invite: str) -> Entry | None:
    """Gives an invited guest a free chair. Raises `WrongInvite` or `TableFull`."""
    if guest_id in table.members:
        return None
    group = _invited(table, guest_id, invite).joined_by(guest_id)
    if not (free := table.free_chairs):
        raise TableFull("The table is full: every seat is taken. You may watch.")
    # Someone who left by mistake goes back to the same seat.
    before = table.credit.chair_played_by(guest_id)
    chair = before if before is not None and before in free else free[0]
    return coming_to(table, replace(group, host=group.host or guest_id), guest_id, chair)


def watch(table: Table, guest_id: str, invite: str) -> Entry | None:
    """Lets an invited guest watch. Raises `WrongInvite` or `TableFull`."""
    if guest_id in table.admitted:
        return None
    group = _invited(table, guest_id, invite).joined_by(guest_id)
    if len(group.watchers) >= MAX_WATCHERS:
        raise TableFull(f"{MAX_WATCHERS} people are already watching, which is the limit.")
    return seated(table, table.players, replace(group, watchers=[*group.watchers, guest_id]))


def leave(table: Table, guest_id: str) -> Entry | None:
    """Takes the guest away from a table of friends. A bot takes the seat at once."""
    if not table.kind.shared or guest_id not in table.admitted:
        return None
    return leaving(table, table.group, guest_id)


def merge(table: Table, old: str, new: str) -> Entry | None:
    """One guest takes another's place, whatever it was."""
    if old not in table.admitted:
        # Someone who has left may come back, and their hands are still theirs.
        has_score = old in table.earned and table.stage == "playing" and table.kind.shared
        if not (has_score or old in table.group.left or len(table.devices.of(old)) > 1):
            return None
    elif new not in table.members and (new not in table.admitted or old in table.members):
        return succeeding(table, old, new)
    players = [None if player == old else player for player in table.players]
    return seated(table, players, table.group.become_one(old, new), succession=(old, new))


def start(table: Table, guest_id: str, rng: Random) -> Entry | None:
    """The first deal. Among friends, it is for the host."""
    if table.kind.shared:
        as_host(table, guest_id)
    return None if table.deal else dealing.deal(table, rng)


def arrange(table: Table, guest_id: str, person: str, seat: Chair) -> Entry:
    """Whoever had the seat changes places with the person."""
    group, moved = as_host(table, guest_id), person_with(table, person)
    if table.deal or moved not in table.members:
        raise Illegal("Players change places only before the game starts.")
    players = _placing(table.players, table.members[moved], holder_of(table, seat))
    return seated(table, _placing(players, seat, moved), group)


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
    """The host sends away the person with this key, who then needs a new invitation."""
    group = as_host(table, guest_id)
    for named in table.admitted:
        if key_of(table.id, named) == person:
            if named == group.owner:
                raise Illegal("It is their table. You are host only until they are back.")
            return leaving(table, group if named == guest_id else group.barring(named), named)
    return None


def replace_invite(table: Table, guest_id: str, rng: Random) -> Entry:
    return changed(table, replace(as_host(table, guest_id), invite=new_invite(rng)))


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
    if group.runs_itself:
        raise Illegal("This table has a clock. A bot steps in when it runs out.")
    if not has_waited(group.grace, table.moved_at, now):
        raise Illegal(f"A player has {group.grace} seconds before the computer may step in.")
    return changed(table, group.hurried(slow, now))


def come_back(table: Table, guest_id: str) -> Entry | None:
    """Takes the guest's seat back from the bot, after `hurry`."""
    group = _group_of(table)
    return changed(table, group.back(guest_id)) if guest_id in group.idle else None


def say(table: Table, guest_id: str, phrase: Phrase) -> Entry:
    _group_of(table)
    _require_seat(table, guest_id)
    if table.in_play and phrase in BETWEEN_HANDS_ONLY:
        raise Illegal("That could be taken for a signal. Save it for the end of the hand.")
    return Said(seat=table.members[guest_id], phrase=phrase)


def as_host(table: Table, guest_id: str) -> FriendGroup:
    """The table's group. Raises `NotHost` unless this guest is its host."""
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
        guest_id in group.watchers or hmac.compare_digest(shown, group.invite.encode())
    ):
        return group
    raise WrongInvite


def holder_of(table: Table, chair: Chair) -> str | None:
    if chair >= len(table.players):
        raise Illegal(f"The seats at this table go from 0 to {len(table.players) - 1}.")
    return table.players[chair]


def person_with(table: Table, key: str) -> str:
    """The guest at the table who has this key. Raises `Illegal` if there is none."""
    for guest_id in table.admitted:
        if key_of(table.id, guest_id) == key:
            return guest_id
    raise Illegal("That person is no longer at the table.")


def coming_to(table: Table, group: FriendGroup, guest_id: str, chair: Chair) -> Seated:
    """A free chair is the guest's at once before the start, and otherwise at the next deal."""
    if table.deal:
        return seated(table, table.players, group.expecting(guest_id, chair))
    group = replace(group, watchers=others_than(guest_id, group.watchers))
    return seated(table, _placing(table.players, chair, guest_id), group)


def leaving(table: Table, group: FriendGroup, guest_id: str) -> Seated:
    """The guest is gone, and any claim to be host passes to another player who is no stranger.
    The last to go closes an open table."""
    staying = [other for other in table.members if other != guest_id]
    others = [other for other in staying if other not in group.strangers]
    rightful = [other for other in others if other in (group.owner, group.host)]
    heir = max(rightful or others, key=group.is_attentive, default=None)
    players = [None if player == guest_id else player for player in table.players]
    group = group.without(guest_id).handed_on(guest_id, heir)
    group = group if staying else replace(group, open=False)
    return seated(
        table, players, group.remembering(guest_id) if guest_id in table.members else group
    )


def succeeding(table: Table, old: str, new: str) -> Seated:
    """The new guest gives up any place of its own, and takes the old one's, cards and all."""
    players = [
        new if player == old else None if player == new else player for player in table.players
    ]
    before = table.group
    group = replace(before.without(new), arrivals=before.arrivals).become_one(old, new)
    group = replace(
        group,
        coming=group.coming | ({new: before.coming[old]} if old in before.coming else {}),
        watchers=group.watchers + [new] * (old in before.watchers),
    )
    return seated(table, players, group, succession=(old, new))


def _placing(players: Sequence[str | None], chair: Chair, guest_id: str | None) -> list[str | None]:
    return [*players[:chair], guest_id, *players[chair + 1 :]]


def seated(
    table: Table,
    players: Sequence[str | None],
    group: FriendGroup,
    succession: tuple[str, str] | None = None,
) -> Seated:
    if table.paused:
        # It wakes only when someone is seen to be present, which starts the others' grace afresh.
        group = group.paused_for([*filter(None, players), *group.coming], table.moved_at)
    shared = group if table.kind.shared else None
    return Seated(players=tuple(players), group=shared, succession=succession)
