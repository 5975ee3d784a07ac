"""A club's card nights, as a list and for a calendar."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from itertools import takewhile

from sqlalchemy import select

from sheepshead.features.card_nights.calendar_file import Entry, calendar_file
from sheepshead.features.card_nights.night import TONIGHT_SECONDS, Night
from sheepshead.features.card_nights.planning import MAX_AHEAD, MAX_REPEATING, plan_the_next
from sheepshead.features.card_nights.rows import nights_where, read_nights
from sheepshead.features.card_nights.schema import calendar_keys, card_nights, night_people
from sheepshead.features.card_nights.views import ClubNights, ListedNight, listed_night
from sheepshead.features.clubs.club import ID, Club, new_id, read_club
from sheepshead.features.clubs.schema import clubs, members
from sheepshead.features.clubs.standings import hold_club
from sheepshead.game.refusals import NotFound
from sheepshead.server.store.database import Database

PAST_LISTED = 52
_YEAR = 366 * 24 * 60 * 60

_nights, _keys = card_nights.c, calendar_keys.c


class Schedule:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of_club(self, club: Club, guest_id: str | None) -> ClubNights:
        own, now = club.member(guest_id), self._database.now()
        self._plan_repeats(club.id)
        nights = self._latest(club.id)
        ahead = {one.id for one in nights if one.is_tonight(now) or _is_to_come(one, now)}
        upcoming = [night for night in reversed(nights) if night.id in ahead]
        past = [night for night in nights if night.id not in ahead][:PAST_LISTED]
        listed = self._listed(club, own.id, upcoming + past)
        return ClubNights(runs=own.runs, upcoming=listed[: len(ahead)], past=listed[len(ahead) :])

    def coming_up(self, guest_id: str) -> list[ListedNight]:
        """In all the guest's clubs, soonest first."""
        lately = self._database.now() - TONIGHT_SECONDS
        has_one = select(_nights.club_id).where(
            _nights.club_id == members.c.club_id,
            (_nights.starts_at > lately)
            | (_nights.drawn_at > lately)
            | _nights.repeat.is_not(None),
        )
        query = select(members.c.club_id).filter_by(guest_id=guest_id, active=True)
        with self._database.reading() as connection:
            club_ids = connection.scalars(query.where(has_one.exists())).all()
            theirs = [read_club(connection, club_id) for club_id in club_ids]
        nights = (night for club in theirs for night in self.of_club(club, guest_id)["upcoming"])
        return sorted(nights, key=lambda night: datetime.fromisoformat(night["starts"]))

    def calendar(self, club: Club, origin: str) -> bytes:
        return self.file_of(club, self._latest(club.id), origin)

    def file_of(self, club: Club, nights: Iterable[Night], origin: str) -> bytes:
        """Each night that repeats brings a year of its repeats."""
        entries, now = [], self._database.now()
        for night in nights:
            entries.append(_entry(night, origin + night.path))
            later = takewhile(
                lambda one: one.starts.timestamp() < now + _YEAR, night.later_nights(now)
            )
            entries += (_entry(one, f"{origin}/clubs/{club.id}") for one in later)
        return calendar_file(club.name, entries)

    def calendar_key(self, club_id: str, guest_id: str, replace: bool) -> str:
        """The caller holds the club."""
        whose = {"club_id": club_id, "guest_id": guest_id}
        with self._database.writing() as connection:
            if replace:
                connection.execute(calendar_keys.delete().filter_by(**whose))
            key = connection.scalar(select(_keys.key).filter_by(**whose).order_by(_keys.key))
            if not key:
                connection.execute(calendar_keys.insert(), {**whose, "key": (key := new_id())})
        return str(key)

    def club_opened_by(self, key: str) -> Club:
        its_member = (members.c.club_id == _keys.club_id) & (members.c.guest_id == _keys.guest_id)
        query = select(_keys.club_id).join(members, its_member)
        query = query.where(_keys.key == key, members.c.active)
        with self._database.reading() as connection:
            if not (ID.fullmatch(key) and (club_id := connection.scalar(query))):
                raise NotFound("This calendar’s address no longer works. Get one from the club.")
            return read_club(connection, club_id)

    def kept_for(self, guest_id: str) -> dict[str, object]:
        """For the guest's download. It leaves out the keys, which would open the calendars."""
        people = night_people.c
        nights = (
            select(_nights.name, _nights.starts, people.coming, people.here, people.pinned)
            .join_from(night_people, card_nights)
            .where(people.member_id.in_(select(members.c.id).filter_by(guest_id=guest_id)))
            .order_by(_nights.starts_at)
        )
        calendars = select(clubs.c.name).join(calendar_keys).where(_keys.guest_id == guest_id)
        with self._database.reading() as connection:
            return {
                "card_nights": [dict(row) for row in connection.execute(nights).mappings()],
                "calendars": sorted(connection.scalars(calendars)),
            }

    def _latest(self, club_id: str) -> list[Night]:
        """Newest first: all that are to come, and at least `PAST_LISTED` before them."""
        query = nights_where(_nights.club_id == club_id).order_by(_nights.starts_at.desc(), "id")
        with self._database.reading() as connection:
            return read_nights(connection, query.limit(MAX_AHEAD + MAX_REPEATING + PAST_LISTED))

    def _plan_repeats(self, club_id: str) -> None:
        """Stores the next night of each series whose latest has gone by."""
        now = self._database.now()
        gone_by = _nights.starts_at <= now - TONIGHT_SECONDS
        due = nights_where(_nights.club_id == club_id, _nights.repeat.is_not(None), gone_by)

        def plan() -> None:
            with self._database.writing() as connection:
                hold_club(connection, club_id)
                for night in read_nights(connection, due):
                    plan_the_next(connection, night, now)

        with self._database.reading() as connection:
            is_due = bool(read_nights(connection, due))
        if is_due:
            self._database.atomically(plan)

    def _listed(self, club: Club, own: str, nights: Sequence[Night]) -> list[ListedNight]:
        people = night_people.c
        said = select(people.night_id, people.member_id, people.coming).where(
            people.night_id.in_([night.id for night in nights]), people.coming.is_not(None)
        )
        present = {record: member.id for member in club.members for record in member.record_ids}
        answers: dict[str, dict[str, bool]] = defaultdict(dict)
        with self._database.reading() as connection:
            # If two who were joined disagree, they are coming.
            for night_id, record_id, coming in connection.execute(said.order_by(people.coming)):
                if record_id in present:
                    answers[night_id][present[record_id]] = coming
        now = self._database.now()
        return [listed_night(night, club.name, answers[night.id], own, now) for night in nights]


def _is_to_come(night: Night, now: float) -> bool:
    return night.starts.timestamp() > now and not night.ended


def _entry(night: Night, url: str) -> Entry:
    return Entry(
        uid=f"{night.series}-{night.turn}",
        name=night.name,
        starts=night.starts,
        changed=datetime.fromtimestamp(night.changed_at, UTC),
        sequence=night.edition,
        rounds=night.rounds,
        hands=night.hands,
        place=night.place,
        call=night.call,
        url=url,
        cancelled=night.cancelled,
    )
