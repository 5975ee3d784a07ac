"""Starting a score pad, reading it and writing on it. Each change gives the pad as it then is."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypedDict

from sheepshead.features.clubs.club import NoSuchClub
from sheepshead.features.clubs.score_pads import PADS_LISTED, ListedPad
from sheepshead.features.clubs.service import Clubs
from sheepshead.features.pads.pad import Pad, Player, players_called, rules_for
from sheepshead.features.pads.reports import Report, Waited
from sheepshead.features.pads.service import Pads
from sheepshead.features.pads.views import PadView, listed, pad_view
from sheepshead.server.guests.asker import Asker
from sheepshead.server.services import Services
from sheepshead.server.store.replies import RequestKey, once


class Writing(NamedTuple):
    """A request to change a pad."""

    pad_id: str
    asker: Asker
    key: RequestKey | None


class KnownClub(TypedDict):
    """What a phone needs to start a pad for a club, also with no signal."""

    id: str
    name: str
    members: list[str]
    rules: Mapping[str, object]


class NewPadChoices(NamedTuple):
    clubs: list[KnownClub]
    club: KnownClub | None
    """The one of them that was asked for."""
    pads: list[ListedPad]
    """The latest that the guest has written on."""


class PadUseCases:
    def __init__(self, services: Services) -> None:
        self._database, self._limits = services.database, services.limits
        self._pads = Pads(services.database)

    def choices(self, guest_id: str | None, club_id: str) -> NewPadChoices:
        clubs = Clubs(self._database)
        known = [
            KnownClub(
                id=club.id,
                name=club.name,
                members=[member.name for member in club.members],
                rules=club.rules.to_json(),
            )
            for club in map(clubs.read, clubs.names_for(guest_id or ""))
        ]
        chosen = next((club for club in known if club["id"] == club_id), None)
        latest = listed(self._pads.kept_by(guest_id or "", PADS_LISTED), self._database.now())
        return NewPadChoices(known, chosen, latest)

    def start(
        self,
        asker: Asker,
        key: RequestKey | None,
        players: Sequence[str],
        rules: Mapping[str, object] | None,
        club_id: str | None,
        pad_id: str | None = None,
    ) -> PadView:
        # Checked first, so that someone who is refused is not made a guest.
        rules_for(len(players_called(players)), rules or {})
        if club_id is not None and asker.guest_id is None:
            raise NoSuchClub
        guest_id = asker.enrolled()

        def create() -> str:
            self._limits.clubs.spend(guest_id)
            return self._pads.create(guest_id, players, rules, club_id, pad_id).pad.id

        return self.view(once(self._database, guest_id, key, create), guest_id)

    def view(self, pad_id: str, guest_id: str | None) -> PadView:
        return pad_view(*self._pads.open(pad_id, guest_id))

    def check_open_to(self, pad_id: str, guest_id: str | None) -> None:
        """Raises `NotFound` if there is no such pad, and `NoSuchClub` if it is for members only."""
        self._pads.open(pad_id, guest_id)

    def add_hand(self, writing: Writing, version: int, report: Report, waited: Waited) -> PadView:
        return self._write(
            writing, lambda pad, guest: self._pads.add(pad, guest, version, report, waited)
        )

    def correct_hand(self, writing: Writing, version: int, number: int, report: Report) -> PadView:
        return self._edit(writing, version, lambda pad: report.correcting(pad, number))

    def remove_hand(self, writing: Writing, version: int, number: int) -> PadView:
        return self._edit(writing, version, lambda pad: pad.replacing(number))

    def seat(self, writing: Writing, version: int, name: str, after: int | None) -> PadView:
        return self._edit(writing, version, lambda pad: pad.joined_by(Player(name), after))

    def seat_again(self, writing: Writing, version: int, player: int, after: int | None) -> PadView:
        return self._edit(writing, version, lambda pad: pad.rejoined_by(player, after))

    def unseat(self, writing: Writing, version: int, player: int) -> PadView:
        return self._edit(writing, version, lambda pad: pad.left_by(player))

    def strike(self, writing: Writing, version: int, player: int) -> PadView:
        return self._edit(writing, version, lambda pad: pad.striking(player))

    def configure(
        self,
        writing: Writing,
        version: int,
        players: Sequence[str] | None,
        rules: Mapping[str, object] | None,
        ended: bool | None,
        cents: int | None,
    ) -> PadView:
        """Changes whichever of the four is not None. 0 cents is no money."""

        def configured(pad: Pad) -> Pad:
            if players is not None:
                pad = pad.renamed(players)
            if rules is not None:
                pad = replace(pad, rules=rules_for(len(pad.seating.seated), rules))
            if cents is not None:
                pad = replace(pad, cents=cents or None)
            return pad if ended is None else replace(pad, ended=ended)

        return self._edit(writing, version, configured)

    def _edit(self, writing: Writing, version: int, edit: Callable[[Pad], Pad]) -> PadView:
        return self._write(writing, lambda pad, guest: self._pads.change(pad, guest, version, edit))

    def _write(self, writing: Writing, work: Callable[[str, str], None]) -> PadView:
        """Calls `work` with the pad's id and the guest's, unless the key has been used before."""
        pad_id, asker, key = writing
        if asker.guest_id is None:
            # Checked first, so that someone who is turned away is not made a guest.
            self.check_open_to(pad_id, None)
        guest_id = asker.enrolled()
        once(self._database, guest_id, key, lambda: work(pad_id, guest_id))
        return self.view(pad_id, guest_id)
