"""A score pad as a value. Its scores are worked out from its hands, so a correction carries on."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from sheepshead.features.clubs.standings import Line, Tally
from sheepshead.features.pads.seating import (
    FEWEST_SEATED,
    MAX_NAMES,
    MOST_SEATED,
    Seating,
    from_left_of,
    seats_for,
)
from sheepshead.features.pads.written import Scored, Written, check_number
from sheepshead.game.names import as_read, told_apart
from sheepshead.game.refusals import Illegal, NotFound, TooMany
from sheepshead.rules.errors import MalformedInput, number
from sheepshead.rules.options import Rules
from sheepshead.rules.variant import VARIANTS
from sheepshead.server.guests.profile import MAX_NAME_LENGTH

MAX_HANDS = 1000
ONLY_FOR_PLAY = ("leaster_blind", "jack_choice", "under", "partner_recrack")
"""The house rules that make no difference to a pad."""


class Player(NamedTuple):
    name: str
    """Empty for a member who was erased."""
    member_id: str | None = None


class Round(NamedTuple):
    """What a pad knows of the round that it belongs to. It is stored."""

    title: str
    back: str
    """The address of the page that it belongs to."""
    hands: int
    """How many are to be dealt and played."""
    night: str
    """The date on which they count."""


@dataclass(frozen=True, kw_only=True)
class Pad:
    id: str
    club_id: str | None = None
    version: int = 1
    players: tuple[Player, ...]
    seating: Seating
    rules: Rules
    hands: tuple[Written, ...] = ()
    ended: bool = False
    cents: int | None = None
    round: Round | None = None
    written_at: float

    @cached_property
    def names(self) -> list[str]:
        typed = (player.name or "Former member" for player in self.players)
        return told_apart(typed, letters=MAX_NAME_LENGTH)

    @cached_property
    def scored(self) -> list[Scored]:
        scored: list[Scored] = []
        for hand in self.hands:
            scored.append(hand.scored(len(self.players), scored[-1].next_stake if scored else 1))
        return scored

    @property
    def totals(self) -> list[int]:
        return [sum(one.scores[chair] for one in self.scored) for chair in range(len(self.players))]

    @property
    def played(self) -> int:
        return sum(hand.played for hand in self.hands)

    @property
    def finished(self) -> bool:
        return self.ended or (self.round is not None and self.played >= self.round.hands)

    @property
    def dealer(self) -> int:
        """Who deals the next hand."""
        return self.dealer_of(len(self.hands) + 1, self.seating.seated)

    @property
    def stake(self) -> int:
        return self.scored[-1].next_stake if self.hands else 1

    def hand(self, place: int) -> Written:
        """The hand with that number, counting from 1. Raises `NotFound` if there is none."""
        if not 1 <= place <= len(self.hands):
            raise NotFound("The pad has no hand with that number.")
        return self.hands[place - 1]

    def dealer_of(self, place: int, seated: Sequence[int]) -> int:
        """Whose turn it is, among these, to deal the hand with that number."""
        if place == 1:
            return seated[0]
        last = self.hand(place - 1)
        if not last.deals:
            return self.seating.first_from(last.dealer, seated)
        dealt = last.dealer_after(last.deals - 1)
        around = from_left_of(dealt, seated if dealt in seated else self.seating.order)
        return next(player for player in around if player in seated)

    def was_at_a_hand(self, player: int) -> bool:
        return any(player in one.hand.seated or one.scores[player] for one in self.scored)

    def adding(self, hand: Written, before: int | None = None) -> Self:
        """The pad with this hand last, or else before that number. A hand that goes last reopens
        an ended night, and a penalty does not."""
        if len(self.hands) >= MAX_HANDS:
            raise TooMany(f"This pad has {MAX_HANDS:,} hands, which is the limit. Start a new one.")
        hand.check(self.names)
        if before is None:
            return replace(self, hands=(*self.hands, hand), ended=self.ended and not hand.deals)
        hands, behind = [*self.hands[: before - 1], hand], hand.dealer
        moving_on = True
        for later in self.hands[before - 1 :]:
            # They were entered a deal behind. Where someone sits out, that would change the score.
            moving_on &= later.dealer == behind and not later.dealer_decides_who_plays
            behind = later.dealer_after(later.deals)
            dealer = later.dealer_after(hand.deals * moving_on)
            hands.append(later.model_copy(update={"dealer": dealer}))
        return replace(self, hands=tuple(hands))

    def replacing(self, place: int, *hands: Written) -> Self:
        self.hand(place)
        for hand in hands:
            hand.check(self.names)
        return replace(self, hands=(*self.hands[: place - 1], *hands, *self.hands[place:]))

    def renamed(self, names: Sequence[str]) -> Self:
        if len(names) != len(self.players):
            raise Illegal(
                f"This pad has {number(len(self.players))} names, with any who have left, "
                f"not {number(len(names))}."
            )
        pairs = zip(self.players, self.names, _each_named(names), strict=True)
        players = tuple(old if shown == new.name else new for old, shown, new in pairs)
        return replace(self, players=players)

    def joined_by(self, player: Player, after: int | None = None) -> Self:
        """Seats someone under the next number, or under their own if they were here before."""
        if not (name := as_read(player.name)):
            raise MalformedInput("The new player has no name.")
        for chair, known in enumerate(self.players):
            if player.member_id and known.member_id:
                if known.member_id == player.member_id:
                    return self.rejoined_by(chair, after)
            elif known.name and as_read(self.names[chair]) == name:
                return self.rejoined_by(chair, after)
        if len(self.players) >= MAX_NAMES:
            raise TooMany(f"This pad has {MAX_NAMES} names, which is the limit. Start a new one.")
        return replace(self._seating(len(self.players), after), players=(*self.players, player))

    def rejoined_by(self, player: int, after: int | None = None) -> Self:
        check_number(player, len(self.players))
        if player not in self.seating.left:
            name = self.names[player]
            raise Illegal(f"{name} is at the table already. For another {name}, add an initial.")
        return self._seating(player, after)

    def left_by(self, player: int) -> Self:
        check_number(player, len(self.players))
        if player in self.seating.left:
            raise Illegal(f"{self.names[player]} has left already.")
        return self._seated_as(self.seating.without(player))

    def striking(self, player: int) -> Self:
        """Takes back the last arrival, so that no other number changes."""
        check_number(player, len(self.players))
        if player != len(self.players) - 1 or self.was_at_a_hand(player):
            raise Illegal(
                f"{self.names[player]} can leave, but the name stays. Only the last to come can be "
                "taken off the pad, before their first hand."
            )
        gone = self.seating if player in self.seating.left else self.seating.without(player)
        seating = Seating(*(tuple(one for one in part if one != player) for part in gone))
        return replace(self._seated_as(seating), players=self.players[:-1])

    def for_the_club(self) -> dict[Line, Tally]:
        lines: dict[Line, Tally] = defaultdict(Tally)
        for one in self.scored:
            outcome = one.hand.outcome
            picker = outcome.player if outcome.kind == "picked" else None
            for chair, hands in one.hands_each.items():
                if member_id := self.players[chair].member_id:
                    line = Line(one.hand.season, one.hand.night, member_id)
                    score, picks = one.scores[chair], int(chair == picker)
                    lines[line] = lines[line].plus(Tally(score, hands, picks, picks * (score > 0)))
        return lines

    def _seating(self, player: int, after: int | None) -> Self:
        if after is not None:
            check_number(after, len(self.players))
        return self._seated_as(self.seating.seating(player, after))

    def _seated_as(self, seating: Seating) -> Self:
        return replace(self, seating=seating, rules=resized(self.rules, len(seating.seated)))


def players_called(names: Sequence[str]) -> tuple[Player, ...]:
    check_size(len(names))
    return _each_named(names)


def check_size(players: int) -> None:
    if not FEWEST_SEATED <= players <= MOST_SEATED:
        sizes = f"{number(FEWEST_SEATED)} to {number(MOST_SEATED)}"
        raise MalformedInput(f"A pad has {sizes} players, not {number(players)}.")


def _each_named(names: Sequence[str]) -> tuple[Player, ...]:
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
    seats = seats_for(players)
    partner = {"partner": "called-ace"} if VARIANTS[seats].has_partner else {}
    rules = Rules.from_json({**partner, "seats": seats, **given})
    if rules.seats != seats:
        raise MalformedInput(
            f'These rules have "seats": {rules.seats}, but the pad has {number(players)} players.'
        )
    return rules


def resized(rules: Rules, players: int) -> Rules:
    """The same house rules, for the game that so many play."""
    return rules_for(players, {**rules.to_json(), "seats": seats_for(players)})
