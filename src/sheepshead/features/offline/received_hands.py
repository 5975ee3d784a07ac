"""Stores the hands that devices send, each once.

A device's game becomes a table that its player has put away. So its hands reach statistics, merges,
erasing and the download as any solo game's do. No feature hears of them."""

from hashlib import sha256
from typing import Literal, TypeAlias

from sqlalchemy import exists, select

from sheepshead.features.offline.schema import device_marks
from sheepshead.features.offline.sent_hand import SentHand
from sheepshead.formats.records import to_record
from sheepshead.game.failures import Conflict
from sheepshead.game.model.steps import Step, unfold
from sheepshead.game.model.table import Table
from sheepshead.rules.errors import MalformedInput
from sheepshead.server.guests.kept import Stores
from sheepshead.server.store.schema import hands, seats
from sheepshead.server.tables.stored_tables import append_of

Stored: TypeAlias = Literal["counted", "repeat", "not-yours", "erased"]

OLDEST_SECONDS = 10 * 365 * 24 * 60 * 60
"""A device that says that a hand is older has lost the date, as after a flat battery."""
_AN_INSTANT = 0.001


class ReceivedHands:
    def __init__(self, stores: Stores) -> None:
        self._database, self._guests = stores.database, stores.guests
        self._log, self._seats = stores.tables.log, stores.tables.seats

    def mark_for(self, guest_id: str) -> str:
        mark = _mark_of(guest_id)

        def keep() -> None:
            if not self._guests.hold({guest_id}):
                raise Conflict
            self._keep_mark(guest_id)

        if not self.guest_with(mark):
            self._database.atomically(keep)
        return mark

    def guest_with(self, mark: str) -> str | None:
        query = select(device_marks.c.guest_id).where(device_marks.c.id == mark)
        with self._database.reading() as connection:
            guest_id: str | None = connection.scalar(query)
        return guest_id

    def store(self, guest_id: str | None, mark: str, hand: SentHand) -> Stored:
        """Only if the mark is that guest's. Raises `MalformedInput` for a hand that its game
        cannot have had."""

        def store_once() -> Stored:
            # Holding the guest makes other sendings, merges and erasing wait.
            sender = guest_id if guest_id and self._guests.hold({guest_id}) else None
            if sender and mark == _mark_of(sender):
                # A backup that was put back may be from before the mark was given.
                self._keep_mark(sender)
            if not (owner := self.guest_with(mark)):
                return "erased"
            if owner != sender:
                return "not-yours"
            if self._is_stored(hand):
                return "repeat"
            self._add(owner, hand)
            return "counted"

        return self._database.atomically(store_once)

    def _keep_mark(self, guest_id: str) -> None:
        if not self.guest_with(mark := _mark_of(guest_id)):
            with self._database.writing() as connection:
                connection.execute(device_marks.insert(), {"id": mark, "guest_id": guest_id})

    def _is_stored(self, hand: SentHand) -> bool:
        in_its_game = (hands.c.table_id == _table_of(hand)) & (hands.c.number == hand.number)
        query = select(hands.c.record).where(in_its_game | (hands.c.table_id == _apart(hand)))
        with self._database.reading() as connection:
            stored = connection.scalar(query)
        if stored is None:
            return False
        sent = to_record(hand.played)
        if any(stored[part] != sent[part] for part in ("hands", "actions")):
            raise MalformedInput(f"Its game already has a different hand {hand.number}.")
        return True

    def _add(self, guest_id: str, hand: SentHand) -> None:
        game, now = self._game_of(hand), self._database.now()
        at = hand.finished_at if now - OLDEST_SECONDS < hand.finished_at < now else now
        if game and self._comes_next(hand, game, guest_id):
            at = min(now, max(at, game.moved_at + _AN_INSTANT))
            steps = hand.following(game, guest_id, at)
            self._log.append([append_of(steps, now)])
        else:
            steps = (
                hand.beginning_a_game(_table_of(hand), guest_id, at)
                if hand.number == 1
                else hand.by_itself(_apart(hand), guest_id, at)
            )
            self._start(steps, guest_id)
        table = steps[-1].table
        row = hands.update().where(hands.c.table_id == table.id, hands.c.number == table.number)
        with self._database.writing() as connection:
            connection.execute(row, {"finished_at": at})

    def _game_of(self, hand: SentHand) -> Table | None:
        """It is read past the memory of busy tables, which a summer's games would fill."""
        steps = list(unfold(_table_of(hand), self._log.since_deal(_table_of(hand))))
        return steps[-1].table if steps else None

    def _comes_next(self, hand: SentHand, game: Table, guest_id: str) -> bool:
        """The seat says whose the game is, since a merge moves that and leaves the log."""
        own = exists().where(seats.c.table_id == game.id, seats.c.guest_id == guest_id)
        with self._database.reading() as connection:
            is_own = bool(connection.scalar(select(own)))
        return is_own and hand.number == game.number + 1 and not game.winners

    def _start(self, steps: list[Step], guest_id: str) -> None:
        first = append_of(steps, self._database.now())._replace(admitted=[guest_id])
        self._log.start(first, practice=False)
        self._seats.put_away(first.table_id, guest_id)


def _mark_of(guest_id: str) -> str:
    return _digest(f"mark {guest_id}")


def _table_of(hand: SentHand) -> str:
    """Not the device's own id, with which a sender could name any table."""
    return _digest(f"game {hand.game}")


def _apart(hand: SentHand) -> str:
    """The table of a hand that does not follow on from what the server has of its game."""
    return _digest(f"hand {hand.game} {hand.number}")


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:20]
