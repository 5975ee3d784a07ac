"""What Home knows of a player."""

from dataclasses import dataclass
from typing import NamedTuple

from sheepshead.features.card_nights.views import ListedNight
from sheepshead.features.clubs.score_pads import ListedPad
from sheepshead.features.clubs.seasons import Standing
from sheepshead.features.daily.results import DayResult
from sheepshead.game.views.fields import TableView
from sheepshead.server.guests.profile import Profile


class Membership(NamedTuple):
    club_id: str
    name: str
    partner: str | None
    """The club's partner rule."""
    runs: bool
    own: Standing
    standings: list[Standing]
    """This season's, of all the members."""


class Departure(NamedTuple):
    """From a table that the player can no longer open."""

    why: str
    met_strangers: bool = False
    seat_at: str | None = None
    """The table's id, if the player's seat there was freed and can be had again."""


@dataclass(frozen=True, kw_only=True)
class Player:
    """Each list is newest first, and holds only as many as Home shows."""

    profile: Profile
    games: list[TableView]
    """Those that are not finished."""
    last_game: TableView | None
    just_ended: TableView | None
    """A game among friends, who may still be at the table."""
    practice: list[TableView]
    today: DayResult
    has_tried_a_day: bool
    has_tried_a_puzzle: bool
    clubs: list[Membership]
    tonight: list[ListedNight]
    pads: list[ListedPad]
    may_find_a_game: bool
    """The site has open tables."""
    may_download: bool
    """The site offers the game for playing with no signal."""

    @property
    def has_a_pastime(self) -> bool:
        """Whether they have done anything here but play games and change settings."""
        tried = self.has_tried_a_day or self.has_tried_a_puzzle
        return bool(tried or self.clubs or self.pads or self.practice or self.profile.lessons_done)

    @property
    def is_a_stranger(self) -> bool:
        return not (self.profile.rules or self.last_game or self.has_a_pastime)


def is_solo(view: TableView) -> bool:
    return not (view["friends"] or view["day"] or view["practice"])
