"""One line of a score pad: a hand, or any other result."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from sheepshead.features.pads.amounts import Amounts
from sheepshead.features.pads.outcome import Outcome
from sheepshead.features.pads.seating import FEWEST_SEATED, MOST_SEATED, with_cards
from sheepshead.game.model.chairs import Chairs
from sheepshead.game.refusals import Illegal
from sheepshead.game.wire import RulesField
from sheepshead.rules.errors import number
from sheepshead.rules.game import stake_after
from sheepshead.rules.scoring import Multiplier
from sheepshead.rules.variant import VARIANTS


class Written(BaseModel):
    """It is stored, so a field may be added but never changed. It has all that its score needs
    but the stake, so nobody's coming or going can change that."""

    model_config = ConfigDict(frozen=True)

    outcome: Outcome | Amounts = Field(discriminator="kind")
    dealer: int
    seated: tuple[int, ...]
    """Who was at the table, the way that the deal went."""
    sitting_out: tuple[int, ...] | None = None
    """None when it went by turns."""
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

    @property
    def deals(self) -> int:
        """How far it moves the deal on."""
        return self.outcome.hands if isinstance(self.outcome, Amounts) else 1

    @property
    def played(self) -> int:
        """How many hands it counts as."""
        return 0 if self.outcome.kind == "thrown-in" else self.deals

    @property
    def dealer_decides_who_plays(self) -> bool:
        return self.sitting_out is None and len(self.seated) > max(VARIANTS)

    def dealer_after(self, deals: int) -> int:
        return self.seated[(self.seated.index(self.dealer) + deals) % len(self.seated)]

    def scored(self, players: int, stake: int) -> "Scored":
        """On a pad with so many names, where the hands before it made this the stake."""
        outcome = self.outcome
        if isinstance(outcome, Amounts):
            each = outcome.hands_each(with_cards(self.dealer, self.seated, self.sitting_out or ()))
            scores = [*outcome.scores, *[0] * players][:players]
            return Scored(self, each, 1, 1 if outcome.hands else stake, scores, [])
        chairs, stake = self._chairs(players), self.stake or stake
        scores, multipliers = outcome.settle(self.rules, chairs, stake)
        each = dict.fromkeys(chairs.by_seat, self.played)
        return Scored(self, each, stake, stake_after(stake, outcome.kind), scores, multipliers)

    def check(self, names: Sequence[str]) -> None:
        """Raises `Illegal` unless it could have happened."""
        if self.dealer not in range(len(names)):
            raise Illegal(f"The dealer is a player’s number, from 0 to {len(names) - 1}.")
        named = () if isinstance(self.outcome, Amounts) else self.outcome.named
        for player in (self.dealer, *named, *(self.sitting_out or ())):
            check_number(player, len(names))
            if player not in self.seated:
                raise Illegal(f"{names[player]} is not at the table for this hand.")
        playing = len(with_cards(self.dealer, self.seated, self.sitting_out))
        if isinstance(self.outcome, Amounts) and playing >= FEWEST_SEATED:
            self.outcome.check(self.sitting_out or (), names)
        elif isinstance(self.outcome, Outcome) and playing in VARIANTS:
            self.outcome.check(self.rules, self._chairs(len(names)), names)
        else:
            raise Illegal(
                f"Three to five people play a hand, not {number(playing)}. Check who sits out."
            )

    def _chairs(self, players: int) -> Chairs:
        return Chairs(players, with_cards(self.dealer, self.seated, self.sitting_out))


class Scored(NamedTuple):
    hand: Written
    hands_each: dict[int, int]
    """For each player who had a part in it, how many hands it counts as."""
    stake: int
    next_stake: int
    scores: list[int]
    multipliers: list[Multiplier]

    @property
    def sitting_out(self) -> list[int]:
        """Nobody sits out a penalty."""
        seated = self.hand.seated if self.hand.deals else ()
        return sorted(player for player in seated if player not in self.hands_each)


def check_number(player: int, players: int) -> None:
    if player not in range(players):
        raise Illegal(f"The players are numbered from 0 to {players - 1}, not {player}.")


def check_seated(seated: Sequence[int], players: int) -> None:
    for player in seated:
        check_number(player, players)
    if len(set(seated)) != len(seated) or not FEWEST_SEATED <= len(seated) <= MOST_SEATED:
        sizes = f"{number(FEWEST_SEATED)} to {number(MOST_SEATED)}"
        raise Illegal(f'"seated" lists {sizes} players, each once.')
