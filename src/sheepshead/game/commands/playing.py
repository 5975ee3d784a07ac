"""What a player's requests add to the log. None means that there is nothing left to do."""

from random import Random
from typing import Final, Literal, TypeAlias

from sheepshead.bots.levels import Level
from sheepshead.game.commands import dealing, seating
from sheepshead.game.model.chairs import Chair, chairs_for
from sheepshead.game.model.entries import Acted, Configured, Dealt, Discarded, Entry, Hinted, Undone
from sheepshead.game.model.table import NEXT, Table
from sheepshead.game.refusals import Illegal
from sheepshead.rules.actions import Action, parse_action
from sheepshead.rules.game import Length
from sheepshead.rules.options import Rules

UNDO: Final = "undo"
REMATCH: Final = "rematch"
Move: TypeAlias = Action | Literal["next", "undo", "rematch"]


def move_in(text: object) -> Move:
    """Reads an action or `next`. Raises `MalformedInput` if it is neither."""
    return NEXT if str(text).strip().lower() == NEXT else parse_action(text)


def move(table: Table, guest_id: str, action: Move, now: float, rng: Random) -> Entry | None:
    """The entry for a player's move, or None if the player is already ready for the next deal.
    Raises `Illegal` if it is not the time for it. The rules judge an action later, when its entry
    is applied."""
    hand = table.hand
    _require_kept(table)
    if guest_id not in table.members:
        raise Illegal("You are watching, and have no seat.")
    if action == REMATCH and not (table.winners and table.kind.shared):
        raise Illegal("A rematch is for a table of friends, once its game is over.")
    if table.winners and action != REMATCH and not (action == NEXT and table.group.runs_itself):
        raise Illegal("The game is over. Start a new one.")
    if action == UNDO:
        return _undo(table, guest_id)
    if action in (NEXT, REMATCH):
        if not hand.over:
            raise Illegal("This hand is not over yet.")
        return (
            seating.ready(table, guest_id, now) if table.kind.shared else dealing.deal(table, rng)
        )
    if not hand.over and table.players[table.turn] != guest_id:
        raise Illegal("It is not your turn.")
    assert isinstance(action, Action)
    return Acted(seat=table.turn, action=action)


def is_repeat(entry: Entry, chair: Chair | None, action: Move) -> bool:
    """Whether this entry is what the request would have led to."""
    if action in (NEXT, REMATCH):
        return isinstance(entry, Dealt)
    if action == UNDO:
        return isinstance(entry, Undone)
    return isinstance(entry, Acted) and (entry.seat, entry.action) == (chair, action)


def hint(table: Table, guest_id: str, about: Action | None = None) -> Entry | None:
    """Marks the hand as assisted, once. Raises `Illegal` unless the guest may have a hint now, and
    `about` is legal."""
    _require_kept(table)
    _require_help(table)
    if not table.in_play or table.players[table.turn] != guest_id:
        raise Illegal("A hint is for your own turn to act.")
    if about and (reason := table.hand.why_not(about)):
        raise Illegal(reason)
    return None if table.assisted else Hinted()


def configure(
    table: Table,
    guest_id: str,
    rules: Rules | None,
    bots: Level | None,
    length: Length | None,
    players: int | None = None,
) -> Entry:
    """Sets whatever is not None from the next deal. Among friends that is for the host, but anyone
    may send no changes: the event shows the table a new name."""
    if rules or bots or length or players is not None:
        if table.kind.same_for_all:
            raise Illegal("The daily deals have the same rules and bots for everyone.")
        if table.kind.shared:
            seating.as_host(table, guest_id)
    if length and table.deal:
        raise Illegal("The length of a game is fixed once it starts.")
    rules, seated = rules or table.next_rules, None
    if players is not None or rules.seats != table.next_rules.seats:
        seated = seating.with_chairs(table, chairs_for(rules, players))
    return Configured(
        rules=rules, bots=bots or table.next_bots, length=length or table.length, players=seated
    )


def leave(table: Table, guest_id: str) -> Entry | None:
    """A solo game ends for good, so that another tab cannot play on in a game that no list shows.
    Set deals and a practice hand can be gone back to."""
    if table.kind.shared:
        return seating.leave(table, guest_id)
    is_a_game = table.kind.counts and not table.deal_set
    return Discarded() if is_a_game and table.stage == "playing" and not table.discarded else None


def _undo(table: Table, guest_id: str) -> Entry:
    _require_help(table)
    if table.hand.over:
        raise Illegal("This hand has been scored. Review it to try again from any point.")
    decisions = table.view_of(guest_id).decisions()
    if not decisions:
        raise Illegal("You have made no choice in this hand yet.")
    return Undone(kept=decisions[-1])


def _require_kept(table: Table) -> None:
    if table.discarded:
        raise Illegal("You gave up this game. Play your newest, or start another.")


def _require_help(table: Table) -> None:
    if not table.kind.help_allowed:
        raise Illegal("Hints and undo are off at this table.")
