"""A score pad as a value. Its scores are worked out from its hands, so a correction carries on."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from pydantic import BaseModel, ConfigDict

from sheepshead.features.clubs.standings import Line, Tally
from sheepshead.features.pads.outcome import Outcome
from sheepshead.game.model.chairs import Chair, Chairs
from sheepshead.game.names import as_read, told_apart
from sheepshead.game.refusals import Illegal, NotFound, TooMany
from sheepshead.game.wire import RulesField
from sheepshead.rules.errors import MalformedInput, number
from sheepshead.rules.game import stake_after
from sheepshead.rules.options import Rules
from sheepshead.rules.scoring import Multiplier
from sheepshead.rules.variant import MOST_PLAYERS, VARIANTS
from sheepshead.server.guests.profile import MAX_NAME_LENGTH

MAX_HANDS = 1000
ONLY_FOR_PLAY = ("leaster_blind", "jack_choice", "under", "partner_recrack")
"""The house rules that make no difference to a pad."""


class Player(NamedTuple):
    name: str
    """Empty for a member who was erased."""
    member_id: str | None = None


class Written(BaseModel):
    """A hand on the pad. It is stored, so a field may be added but never changed."""

    model_config = ConfigDict(frozen=True)

    outcome: Outcome
    dealer: int
    rules: RulesField
    stake: int | None = None
    """None unless it was given in place of what the hands before it make it."""
    written_on: int
    """The pad's version that it was added to."""
    night: str
    season: int = 0
    given_id: str | None = None
    entered_at: float | None = None
    """By the clock of whoever entered it, which may be long before it was sent."""

    @property
    def id(self) -> str:
        """Names the hand through corrections, and through changes to the hands before it."""
        return self.given_id or str(self.written_on)


class Scored(NamedTuple):
    hand: Written
    chairs: Chairs
    stake: int
    scores: list[int]
    multipliers: list[Multiplier]


@dataclass(frozen=True, kw_only=True)
class Pad:
    id: str
    club_id: str | None = None
    version: int = 1
    players: tuple[Player, ...]
    rules: Rules
    hands: tuple[Written, ...] = ()
    ended: bool = False
    written_at: float

    @cached_property
    def names(self) -> list[str]:
        typed = (player.name or "Former member" for player in self.players)
        return told_apart(typed, letters=MAX_NAME_LENGTH)

    @cached_property
    def scored(self) -> list[Scored]:
        scored, stake = [], 1
        for hand in self.hands:
            chairs, stake = self.chairs(hand.dealer), hand.stake or stake
            scores, multipliers = hand.outcome.settle(hand.rules, chairs, stake)
            scored.append(Scored(hand, chairs, stake, scores, multipliers))
            stake = stake_after(stake, hand.outcome.kind)
        return scored

    @property
    def totals(self) -> list[int]:
        return [sum(one.scores[chair] for one in self.scored) for chair in range(len(self.players))]

    @property
    def played(self) -> int:
        return sum(hand.outcome.kind != "thrown-in" for hand in self.hands)

    @property
    def dealer(self) -> int:
        """Who deals the next hand."""
        return self.dealer_of(len(self.hands) + 1)

    @property
    def stake(self) -> int:
        return stake_after(self.scored[-1].stake, self.hands[-1].outcome.kind) if self.hands else 1

    def chairs(self, dealer: int) -> Chairs:
        return Chairs.dealt_by(Chair(dealer), len(self.players), self.rules.seats)

    def hand(self, place: int) -> Written:
        """The hand with that number, counting from 1. Raises `NotFound` if there is none."""
        if not 1 <= place <= len(self.hands):
            raise NotFound("The pad has no hand with that number.")
        return self.hands[place - 1]

    def dealer_of(self, place: int) -> int:
        """Whose turn it is to deal the hand with that number."""
        return (self.hand(place - 1).dealer + 1) % len(self.players) if place > 1 else 0

    def adding(self, hand: Written, before: int | None = None) -> Self:
        """The pad with this hand last, which reopens an ended night, or else before that number."""
        if len(self.hands) >= MAX_HANDS:
            raise TooMany(f"This pad has {MAX_HANDS:,} hands, which is the limit. Start a new one.")
        if before is None:
            return replace(self, hands=(*self.hands, self._checked(hand)), ended=False)
        hands = [*self.hands[: before - 1], self._checked(hand)]
        moving_on = len(self.players) == self.rules.seats
        for later in self.hands[before - 1 :]:
            # They were entered a deal behind. Where someone sits out, that would change the score.
            moving_on = moving_on and later.dealer == hands[-1].dealer
            dealer = (later.dealer + moving_on) % len(self.players)
            hands.append(later.model_copy(update={"dealer": dealer}))
        return replace(self, hands=tuple(hands))

    def replacing(self, place: int, *hands: Written) -> Self:
        self.hand(place)
        before, after = self.hands[: place - 1], self.hands[place:]
        return replace(self, hands=(*before, *map(self._checked, hands), *after))

    def renamed(self, names: Sequence[str]) -> Self:
        if len(names) != len(self.players):
            raise Illegal(f"This pad is for {number(len(self.players))}. Start a new one.")
        pairs = zip(self.players, self.names, players_called(names), strict=True)
        players = tuple(old if shown == new.name else new for old, shown, new in pairs)
        return replace(self, players=players)

    def for_the_club(self) -> dict[Line, Tally]:
        lines: dict[Line, Tally] = defaultdict(Tally)
        for hand, chairs, _, scores, _ in self.scored:
            for chair in chairs.by_seat:
                if member_id := self.players[chair].member_id:
                    kind, line = hand.outcome.kind, Line(hand.season, hand.night, member_id)
                    picked = kind == "picked" and chair == hand.outcome.player
                    lines[line] = lines[line].plus(Tally.of_hand(kind, scores[chair], picked))
        return lines

    def _checked(self, hand: Written) -> Written:
        if hand.dealer not in range(len(self.players)):
            raise Illegal(f"The dealer is a player’s number, from 0 to {len(self.players) - 1}.")
        hand.outcome.check(hand.rules, self.chairs(hand.dealer), self.names)
        return hand


def players_called(names: Sequence[str]) -> tuple[Player, ...]:
    if not min(VARIANTS) <= len(names) <= MOST_PLAYERS:
        sizes = f"{number(min(VARIANTS))} to {number(MOST_PLAYERS)}"
        raise MalformedInput(f"A pad has {sizes} players, not {number(len(names))}.")
    read = [as_read(name) for name in names]
    for place, name in enumerate(names):
        if not read[place]:
            raise MalformedInput(f"Player {place + 1} has no name.")
        if read[place] in read[:place]:
            raise MalformedInput(f"Two players are called {name}. Add an initial to one.")
    return tuple(map(Player, names))


def rules_for(players: int, given: Mapping[str, object]) -> Rules:
    """A pad's rules. The number of players decides the seats, and no partner rule need be given,
    since both score the same."""
    seats = min(players, max(VARIANTS))
    partner = {"partner": "called-ace"} if VARIANTS[seats].has_partner else {}
    rules = Rules.from_json({**partner, "seats": seats, **given})
    if rules.seats != seats:
        raise MalformedInput(
            f'These rules have "seats": {rules.seats}, but the pad has {number(players)} players.'
        )
    return rules
