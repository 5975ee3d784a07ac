"""The entries that open a table and deal its hands."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from sheepshead.bots.levels import Level
from sheepshead.formats.records import from_record, to_record
from sheepshead.game.model.chairs import Chair, Chairs, all_chairs, chairs_for
from sheepshead.game.model.entries import Acted, Dealt, Entry, Opened, Players, Shuffled
from sheepshead.game.model.friend_group import FriendGroup, new_invite
from sheepshead.game.model.kinds import Kind
from sheepshead.game.model.presence import DEFAULT_GRACE
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import Illegal, Stale
from sheepshead.rules.game import Length, next_stake
from sheepshead.rules.hand import Hand
from sheepshead.rules.options import Rules
from sheepshead.rules.proof import Proof

MAX_SHUFFLES = 4
"""For one guest and one deal. Each of its browsers may add once."""


def seated_alone(guest_id: str, chairs: int, chair: int = 0) -> Players:
    return tuple(guest_id if other == chair else None for other in range(chairs))


def undealt(
    kind: Kind,
    guest_id: str,
    rules: Rules,
    length: Length,
    bots: Level,
    grace: int = DEFAULT_GRACE,
    players: int | None = None,
    club: str | None = None,
    *,
    rng: Random,
) -> Opened:
    """The first entry of a table that waits to be started, with this guest in its first chair."""
    group = FriendGroup(host=guest_id, invite=new_invite(rng), grace=grace, counts_for=club)
    return Opened(
        kind=kind,
        rules=rules,
        length=length,
        bots=bots,
        players=seated_alone(guest_id, chairs_for(rules, players)),
        group=group.joined_by(guest_id) if kind.shared else None,
        next_secret=_new_secret(rng) if kind.proves_deals else None,
    )


def dealt_at_once(opened: Opened, rng: Random) -> Dealt:
    """The first deal, to store in place of the opening at a table that waits for nobody."""
    return deal(Table.begun("", 0, opened, 0), rng)


def set_hand(kind: Kind, hand: Hand, length: Length, players: Players, bots: Level) -> list[Entry]:
    """The first entries of a table that starts from this hand, which may be under way."""
    as_dealt = from_record({**to_record(hand), "actions": []})
    return [
        Dealt(kind=kind, record=as_dealt, number=1, length=length, bots=bots, players=players),
        *(Acted(seat=Chair(seat), action=action) for seat, action in hand.history),
    ]


def set_deals(kind: Kind, day: str, deals: Sequence[Hand], players: Players) -> Dealt:
    """The first entry of a game of just these deals."""
    return Dealt(
        kind=kind,
        record=deals[0],
        to_come=tuple(deals[1:]),
        deal_set=day,
        number=1,
        length=Length("hands", len(deals)),
        bots="expert",
        players=players,
    )


def deal(table: Table, rng: Random) -> Dealt:
    """The first hand, the next, or the first of a rematch. Latecomers take their seats."""
    if table.deal_set:
        rest = set_deals(table.kind, table.deal_set, table.deals_to_come, table.players)
        so_far = {"totals": tuple(table.totals), "hands_played": table.hands_played}
        return rest.model_copy(
            update={"number": table.number + 1, "length": table.length, **so_far}
        )
    rules, total = table.next_rules, len(table.players)
    dealer, stake = Chair(rng.randrange(total)), 1
    goes_on = table.stage == "playing" and not _is_left_to_newcomers(table)
    own_totals = table.group.runs_itself or (goes_on and table.own_totals)
    if table.result:
        dealer = table.chairs.left_of(table.chairs.dealer(table.hand.dealer))
        stake = next_stake(table.hand.stake, table.result) if goes_on else 1
    chairs = Chairs.dealt_by(dealer, total, rules.seats)
    # With no hash published beforehand, the deal is as random, but there is nothing to prove.
    proof = table.next_proof or Proof(_new_secret(rng))
    holders = {chair: guest for guest, chair in table.next_chairs.items()}
    group = replace(table.group, coming={}, ready=[], deal_at=None)
    return Dealt(
        kind=table.kind,
        record=proof.deal(rules, chairs.last_to_speak(dealer), stake),
        chairs=chairs.by_seat if chairs.sitting_out else None,
        proof=table.next_proof,
        number=table.number + 1,
        game_began=table.game_began if goes_on else table.number + 1,
        totals=tuple(table.totals) if goes_on else (0,) * total,
        hands_played=table.hands_played if goes_on else 0,
        earned=table.earned if goes_on and table.kind.shared else {},
        own_totals=own_totals,
        late=_latecomers(table) if goes_on and own_totals else (),
        devices=table.devices_after_hand.people,
        length=table.length,
        bots=table.next_bots,
        players=tuple(holders.get(chair) for chair in all_chairs(total)),
        group=group if table.kind.shared else None,
        next_secret=_new_secret(rng) if table.kind.proves_deals else None,
    )


def _is_left_to_newcomers(table: Table) -> bool:
    """Whether strangers are coming to a game in which nobody here has played. They start afresh."""
    strangers_come = any(guest in table.group.strangers for guest in table.group.coming)
    return strangers_come and table.earned.keys().isdisjoint(table.members)


def _latecomers(table: Table) -> tuple[str, ...]:
    coming = table.group.coming.keys() - table.earned.keys() if table.hands_played else ()
    return tuple(sorted(table.credit.late.union(coming)))


def add_randomness(table: Table, guest_id: str, deal_hash: str, randomness: str) -> Entry | None:
    """Adds to the shuffle that has this hash. None if it is already in, or that deal has been made.
    Raises `Stale` for any other hash."""
    if guest_id not in table.members:
        raise Illegal("Only a player may add to the shuffle.")
    already_dealt = table.proof and table.proof.hash == deal_hash
    if already_dealt or has_randomness(table, deal_hash, randomness):
        return None
    if not table.next_proof or table.next_proof.hash != deal_hash:
        raise Stale
    if table.shufflers.count(guest_id) >= MAX_SHUFFLES:
        raise Illegal(f"A player may add to one shuffle {MAX_SHUFFLES} times.")
    return Shuffled(randomness=randomness)


def has_randomness(table: Table, deal_hash: str, randomness: str) -> bool:
    proofs = (proof for proof in (table.proof, table.next_proof) if proof)
    return any(proof.hash == deal_hash and randomness in proof.randomness for proof in proofs)


def _new_secret(rng: Random) -> str:
    return rng.randbytes(32).hex()
