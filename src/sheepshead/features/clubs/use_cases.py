"""What people do with a club. To anyone but a member, each raises `NoSuchClub`, except for making
a club and for those that take an invitation or a link."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVarTuple

from sheepshead.features.clubs import daily_deals, parting, planned_nights
from sheepshead.features.clubs.admissions import Admissions, Outsider
from sheepshead.features.clubs.club import Club, Member
from sheepshead.features.clubs.links import LINK_HOURS
from sheepshead.features.clubs.places import Place, Places
from sheepshead.features.clubs.race import ChartLine, race
from sheepshead.features.clubs.score_pads import STARTED_AS, ListedPad, ScorePads
from sheepshead.features.clubs.seasons import NIGHTS_AT_ONCE, Night, Seasons, Span, Standing
from sheepshead.features.clubs.service import Clubs
from sheepshead.features.clubs.spreadsheet import as_csv
from sheepshead.features.clubs.together import night_at_one_table
from sheepshead.features.clubs.views import ClubName, ClubView, Holder, club_view, holder_of
from sheepshead.formats.figures import long_date
from sheepshead.game.refusals import Illegal
from sheepshead.rules.options import Rules
from sheepshead.server.guests.asker import Asker
from sheepshead.server.guests.profile import Profile, ProfileChanges
from sheepshead.server.services import Services
from sheepshead.server.store.replies import RequestKey, once
from sheepshead.server.workers.slices import Slices

Details = TypeVarTuple("Details")


class Change(NamedTuple):
    """A member's request to change a club."""

    club_id: str
    guest_id: str
    key: RequestKey | None


class Lobby(NamedTuple):
    """What the list of clubs shows."""

    clubs: dict[str, str]
    profile: Profile


class ClubPage(NamedTuple):
    club: ClubView
    own: Member
    outsiders: list[Outsider]
    """Empty unless the reader runs the club."""
    season: Span
    standings: list[Standing]
    race: list[ChartLine]
    race_nights: list[str]
    nights: list[Night]
    more_nights: bool
    pads: list[ListedPad]
    card_nights: Mapping[str, object]
    daily: daily_deals.ClubDay
    link_hours: int = LINK_HOURS


class ClubUseCases:
    def __init__(self, services: Services) -> None:
        self._services, self._guests = services, services.guests
        self._clubs, self._seasons = Clubs(services.database), Seasons(services.database)
        self._pads: ScorePads = services.started[STARTED_AS]
        self._tries: daily_deals.DailyTries = services.started[daily_deals.STARTED_AS]
        self._planned: planned_nights.PlannedNights = services.started[planned_nights.STARTED_AS]
        self._admissions = Admissions(services.database, self._pads)
        self._places = Places(services.database)

    def lobby(self, guest_id: str | None) -> Lobby:
        return Lobby(self._clubs.names_for(guest_id or ""), self._guests.profile(guest_id))

    def own_clubs(self, guest_id: str | None) -> list[ClubName]:
        names = self._clubs.names_for(guest_id or "")
        return [ClubName(id=club_id, name=name) for club_id, name in names.items()]

    def if_erased(self, guest_id: str | None) -> list[str]:
        return self._clubs.if_erased(guest_id or "")

    def name_of(self, guest_id: str | None) -> str:
        return self._guests.profile(guest_id).name

    def view(self, club_id: str, guest_id: str | None) -> ClubView:
        return club_view(self._services, self._clubs.read(club_id), guest_id)

    def page(
        self, club_id: str, guest_id: str | None, season: Span | None, before: str | None
    ) -> ClubPage:
        """For that season or else this one, with the nights before that date or else the latest."""
        club = self._clubs.read(club_id)
        own = club.member(guest_id)
        standings, latest = (
            self._seasons.standings(club, season),
            self._seasons.nights(club, season),
        )
        nights = self._seasons.nights(club, season, before) if before else latest
        return ClubPage(
            club=club_view(self._services, club, guest_id),
            own=own,
            outsiders=self._admissions.outsiders(club) if own.runs else [],
            season=season or club.season,
            standings=standings,
            race=race(standings, latest, own.id),
            race_nights=[night["night"] for night in reversed(latest)],
            nights=nights,
            more_nights=len(nights) == NIGHTS_AT_ONCE,
            pads=self._pads.latest(club),
            card_nights=self._planned.of_club(club, guest_id),
            daily=daily_deals.club_day(self._tries, club, guest_id, self._tries.today()),
        )

    def standings(self, club_id: str, guest_id: str | None, season: Span | None) -> list[Standing]:
        return self._seasons.standings(self._clubs.for_member(club_id, guest_id), season)

    async def spreadsheet(self, club_id: str, guest_id: str | None, season: Span | None) -> bytes:
        def work() -> Slices[bytes]:
            club = self._clubs.for_member(club_id, guest_id)
            by_night = yield from self._seasons.by_night(club, season)
            return (yield from as_csv(self._seasons.standings(club, season), by_night))

        return await self._services.jobs.run_in_slices(work(), guest_id or "anyone")

    def nights(
        self, club_id: str, guest_id: str | None, season: Span | None, before: str
    ) -> list[Night]:
        return self._seasons.nights(self._clubs.for_member(club_id, guest_id), season, before)

    def create(
        self, asker: Asker, key: RequestKey | None, name: str, rules: Rules, own_name: str
    ) -> ClubView:
        guest_id = asker.enrolled()

        def make() -> ClubView:
            self._services.limits.clubs.spend(guest_id)
            self._name_if_nameless(guest_id, own_name)
            club = self._clubs.create(guest_id, name, rules, own_name)
            return club_view(self._services, club, guest_id)

        return once(self._services.database, guest_id, key, make)

    def read_invitation(self, club_id: str, guest_id: str | None, invite: str) -> ClubName:
        club = self._club_admitting(club_id, guest_id, invite)
        return ClubName(id=club.id, name=club.name)

    def namesake(
        self, club_id: str, guest_id: str | None, invite: str, name: str
    ) -> tuple[str | None, Holder | None]:
        """A sentence about whoever has a score under that name and no phone, and the member with a
        phone who has the name, if there are such."""
        club = self._club_admitting(club_id, guest_id, invite)
        return self._admissions.namesake(club, guest_id, name).words, holder_of(
            club, name, guest_id
        )

    def join(
        self,
        club_id: str,
        asker: Asker,
        key: RequestKey | None,
        invite: str,
        name: str,
        same_person: bool | None,
    ) -> ClubView:
        """Admits a newcomer. For someone who is a member already, it changes their name."""
        # Checked first, so that someone who is turned away is not made a guest.
        self._club_admitting(club_id, asker.guest_id, invite)

        def come_in(club_id: str, guest_id: str) -> None:
            self._name_if_nameless(guest_id, name)
            if name and not invite:
                # A member's new name is the one that the club's tables should show.
                self._guests.update(guest_id, ProfileChanges(name=name))
            self._admissions.join(club_id, guest_id, invite, name, same_person)

        return self._apply(Change(club_id, asker.enrolled(), key), come_in)

    def leave(self, change: Change) -> None:
        club_id, guest_id, key = change
        once(self._services.database, guest_id, key, lambda: self._clubs.leave(club_id, guest_id))

    def start_season(self, change: Change, name: str) -> ClubView:
        return self._apply(change, self._clubs.start_season, name)

    def add_name(self, change: Change, name: str, same_person: bool | None) -> ClubView:
        return self._apply(change, self._admissions.add_name, name, same_person)

    def together(self, club_id: str, guest_id: str | None, person: str, into: str) -> str | None:
        """A sentence about when the two played together, if they are known to have."""
        club = self._clubs.read(club_id)
        club.runner(guest_id)
        kept, other = club.with_key(into), club.owners.get(person)
        if other == kept:
            return None
        if night := self._admissions.night_on_one_pad(club, person, kept):
            return f"Both were on one score pad on {long_date(night)}."
        if other and (night := night_at_one_table(self._services, club.id, other, kept)):
            return f"Both played in one hand on {long_date(night)}."
        return None

    def unite(self, change: Change, person: str, into: str) -> ClubView:
        return self._apply(change, self._admissions.unite, person, into)

    def parting(self, club_id: str, guest_id: str | None, person: str) -> str:
        """What `separate` would do, in words."""
        club = self._clubs.read(club_id)
        club.runner(guest_id)
        return parting.in_words(club, person)

    def separate(self, change: Change, person: str) -> ClubView:
        return self._apply(change, self._clubs.separate, person)

    def remove(self, change: Change, person: str) -> ClubView:
        return self._apply(change, self._clubs.remove, person)

    def hand_on(self, change: Change, person: str) -> ClubView:
        return self._apply(change, self._clubs.hand_on, person)

    def set_runs(self, change: Change, person: str, runs: bool) -> ClubView:
        return self._apply(change, self._clubs.set_runs, person, runs)

    def give_back(self, change: Change, person: str) -> str:
        """The path of a new link. A repeat makes another, since no reply with a key is stored."""
        club_id, guest_id, _ = change
        return self._services.database.atomically(
            lambda: self._places.make_link(club_id, guest_id, person)
        )

    def read_place(self, club_id: str, guest_id: str | None, key: str) -> Place:
        return self._places.look(club_id, guest_id, key)

    def take_place(
        self, club_id: str, guest_id: str | None, cookie: str | None, key: str
    ) -> ClubView:
        self._places.look(club_id, guest_id, key)
        if guest_id is None or cookie is None:
            # If the reply that set the cookie were lost, so would the place be.
            raise Illegal("Your place is kept by a cookie. Allow cookies, and try again.")

        def take(club_id: str, guest_id: str) -> None:
            if not (self._guests.hold({guest_id}) and self._guests.find(cookie) == guest_id):
                raise Illegal("This browser has just been signed out. Open the link again.")
            place = self._places.look(club_id, guest_id, key)
            self._name_if_nameless(guest_id, place["name"])
            self._places.take(club_id, guest_id, key)
            if place["signs_out"] and not place["taken"]:
                self._services.guest_data.sign_out_others(guest_id, cookie)

        self._services.database.atomically(lambda: take(club_id, guest_id))
        return self.view(club_id, guest_id)

    def replace_invite(self, change: Change) -> ClubView:
        return self._apply(change, self._clubs.replace_invite)

    def configure(
        self, change: Change, name: str | None, rules: Rules | None, call: str | None
    ) -> ClubView:
        """What is None stays as it is."""

        def set_all(club_id: str, guest_id: str) -> None:
            self._clubs.configure(club_id, guest_id, name, rules)
            if call is not None:
                self._services.tables.bell.ring(self._clubs.hold_call(club_id, guest_id, call))

        return self._apply(change, set_all)

    def _apply(
        self, change: Change, work: Callable[[str, str, *Details], None], *details: *Details
    ) -> ClubView:
        """Calls `work` with the club's id, the guest's and the details, unless the key has been
        used before. Gives the club as it then is."""
        club_id, guest_id, key = change
        once(self._services.database, guest_id, key, lambda: work(club_id, guest_id, *details))
        return self.view(club_id, guest_id)

    def _club_admitting(self, club_id: str, guest_id: str | None, invite: str) -> Club:
        """Raises `WrongInvite` unless the guest is a member, or the invitation is right."""
        club = self._clubs.read(club_id)
        club.check_invite(guest_id, invite)
        return club

    def _name_if_nameless(self, guest_id: str, name: str) -> None:
        if name and not self.name_of(guest_id):
            self._guests.update(guest_id, ProfileChanges(name=name))
