"""A guest's one try at a day, and practice at it afterwards."""

from dataclasses import dataclass
from datetime import date

from sheepshead.features.daily.calendar import FIRST_DAY, day_at
from sheepshead.features.daily.days import DayKey, Days, StoredDay, Try
from sheepshead.features.daily.making import SEAT
from sheepshead.game.clock import Clock
from sheepshead.game.commands import dealing
from sheepshead.game.model.kinds import DAILY, DAILY_PRACTICE, Kind
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import Illegal, NotFound
from sheepshead.server.guests.kept import Stores
from sheepshead.server.tables.service import Tables


def key_for(partner: str, today: date, day: date | None = None) -> DayKey:
    if day and day != today and not FIRST_DAY <= day < today:
        raise NotFound(f"There are daily deals from {FIRST_DAY} to today, which is {today}.")
    return DayKey((day or today).isoformat(), partner)


@dataclass(frozen=True)
class Daily:
    days: Days
    tables: Tables
    clock: Clock

    def today(self) -> date:
        return day_at(self.clock())

    def try_at(self, guest_id: str | None, key: DayKey) -> Try | None:
        tries = self.days.tries(guest_id) if guest_id else []
        return next((each for each in tries if each.key == key), None)

    def may_look(self, guest_id: str | None, key: DayKey) -> bool:
        """Whether the guest has no try at these deals left to make or finish."""
        if own := self.try_at(guest_id, key):
            return own.score is not None or own.table_id is None
        return key != key_for(key.partner, self.today())

    def check(self, guest_id: str | None, key: DayKey, practice: bool) -> None:
        """Practice would show the cards of a try that is still to be made."""
        own, is_today = self.try_at(guest_id, key), key == key_for(key.partner, self.today())
        if practice and not self.may_look(guest_id, key):
            raise Illegal("Finish your one try at these deals before you practise them.")
        if not (practice or own or is_today):
            raise Illegal("That day is over. Its deals can be played for practice.")

    def resume(self, guest_id: str, key: DayKey) -> Table | None:
        own = self.try_at(guest_id, key)
        if own is None:
            return None
        if own.table_id is None:
            raise NotFound("That game has been cleared away. Its deals can be played for practice.")
        self.tables.seats.take_out(own.table_id, guest_id)
        return self.tables.visit(own.table_id, guest_id)

    def start(self, guest_id: str, key: DayKey, day: StoredDay) -> Table:
        """Call it in a transaction, which fails if the guest has just started one elsewhere."""
        table = self._open(DAILY, guest_id, key, day)
        self.days.add_try(guest_id, key, table.id)
        return table

    def practise(self, guest_id: str, key: DayKey, day: StoredDay) -> Table:
        return self._open(DAILY_PRACTICE, guest_id, key, day)

    def merge(self, old: str, new: str) -> None:
        """Where both have tried a day, a finished try is kept, or else the new guest's."""
        theirs = {each.key: each for each in self.days.tries(new)}
        for ours in self.days.tries(old):
            if other := theirs.get(ours.key):
                keep_ours = ours.score is not None and other.score is None
                guest_id, dropped = (new, other) if keep_ours else (old, ours)
                self.days.drop(guest_id, [dropped.key])
                if dropped.table_id:
                    self.tables.seats.put_away(dropped.table_id, new)

    def erase(self, guest_id: str) -> None:
        self.days.drop(guest_id, [each.key for each in self.days.tries(guest_id)])

    def _open(self, kind: Kind, guest_id: str, key: DayKey, day: StoredDay) -> Table:
        deals = day.deals()
        players = dealing.seated_alone(guest_id, deals[0].rules.seats, SEAT)
        return self.tables.open(guest_id, dealing.set_deals(kind, key.day, deals, players))


def daily_in(stores: Stores) -> Daily:
    return Daily(Days(stores.database), stores.tables, stores.database.now)
