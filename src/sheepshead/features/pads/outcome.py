"""How a hand of real cards came out, as someone at the table reports it."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from pydantic import BaseModel, ConfigDict

from sheepshead.game.model.chairs import Chair, Chairs
from sheepshead.game.refusals import Illegal
from sheepshead.rules.cards import ALL_POINTS, ORDER, points_in
from sheepshead.rules.errors import number
from sheepshead.rules.options import Rules
from sheepshead.rules.scoring import (
    SCHNEIDER,
    TO_WIN,
    Ending,
    Multiplier,
    against_the_rest,
    doubler,
    schneider_mark,
    settle_pick,
)

Band: TypeAlias = Literal["won", "won-schneider", "lost", "lost-schneider"]
Tricks: TypeAlias = Literal["all", "none"]

_WHEN_ALL_PASS: dict[str, tuple[Ending, str]] = {
    "leaster": ("leaster", "a leaster is played"),
    "schwanzer": ("schwanzer", "it is a schwanzer"),
    "doubler": ("thrown-in", "the next hand counts double"),
    "dealer-picks": ("picked", "the last to speak must pick"),
}


def bands(rules: Rules) -> dict[Band, range]:
    """The picking side's points that score alike. Few tables count them out exactly."""
    return {
        "won": range(TO_WIN, schneider_mark(rules)),
        "won-schneider": range(schneider_mark(rules), ALL_POINTS + 1),
        "lost": range(SCHNEIDER + 1, TO_WIN),
        "lost-schneider": range(SCHNEIDER + 1),
    }


def most_doubles(rules: Rules) -> int:
    """How often a hand can be doubled: by a crack, a recrack, and the blitz of either side. Under
    any rules, a table can agree to double it and double it again."""
    return max(2, 2 * rules.crack + rules.blitz * (1 + rules.crack))


class Outcome(BaseModel):
    """It is stored, so its fields never change. People are counted by chair."""

    model_config = ConfigDict(frozen=True)

    kind: Ending
    player: int | None = None
    """The picker, the leaster's winner (none in a tie), or whoever pays for a schwanzer."""
    partner: int | None = None
    points: int | None = None
    band: Band | None = None
    tricks: Tricks | None = None
    doubles: int = 0

    @property
    def named(self) -> list[int]:
        return [chair for chair in (self.player, self.partner) if chair is not None]

    def check(self, rules: Rules, chairs: Chairs, names: Sequence[str]) -> None:
        for chair in self.named:
            if chair in chairs.sitting_out:
                raise Illegal(f"{names[chair]} sits out this hand. Check whose deal it is.")
        if self.doubles not in range(most_doubles(rules) + 1):
            raise Illegal(
                f"By this hand’s rules a hand has from 0 to {most_doubles(rules)} doubles."
            )
        ending, what_happens = _WHEN_ALL_PASS[rules.all_pass]
        if self.kind == "picked":
            self._check_sides(rules, names)
            self._check_points(rules)
        elif self.kind != ending:
            raise Illegal(f"By this hand’s rules, when nobody picks, {what_happens}.")
        elif self != Outcome(kind=self.kind, player=self.player, doubles=self.doubles):
            raise Illegal("When nobody picks, there are no partners, points or tricks.")
        elif self.doubles and self.kind == "thrown-in":
            raise Illegal("A hand that is thrown in has no score to double.")

    def settle(
        self, rules: Rules, chairs: Chairs, stake: int
    ) -> tuple[list[int], list[Multiplier]]:
        """The scores by chair, and what multiplied them."""
        seat, partner = (
            None if each is None else chairs.seat_in(Chair(each))
            for each in (self.player, self.partner)
        )
        doubles = [Multiplier("doubled", 2**self.doubles)] * bool(self.doubles)
        if self.kind == "picked" and seat is not None:
            side = (seat,) if partner is None else (seat, partner)
            points, tricks = self._counted(rules)
            paid = settle_pick(rules, side, points, tricks, doubles + doubler(stake))
            return chairs.spread(paid.scores, 0), list(paid.multipliers)
        unit = (-stake if self.kind == "schwanzer" else stake) << self.doubles
        scores = against_the_rest(rules.seats, seat, unit)
        return chairs.spread(scores, 0), doubles + doubler(stake) if any(scores) else []

    def agrees_with(self, other: "Outcome", rules: Rules) -> bool:
        """Whether two reports could be of one hand, though only one has its exact points."""
        both_exact = self.points is not None and other.points is not None
        return self == other if both_exact else self._banded(rules) == other._banded(rules)

    def _banded(self, rules: Rules) -> "Outcome":
        within = (band for band, points in bands(rules).items() if self.points in points)
        band = None if self.tricks else self.band or next(within, None)
        return self.model_copy(update={"points": None, "band": band})

    def _counted(self, rules: Rules) -> tuple[int, int]:
        """The picking side's points and tricks, or some that score the same."""
        if self.tricks:
            return (ALL_POINTS, rules.hand_size) if self.tricks == "all" else (0, 0)
        return (bands(rules)[self.band][0] if self.band else self.points or 0), 1

    def _check_sides(self, rules: Rules, names: Sequence[str]) -> None:
        if self.partner is not None and self.partner == self.player:
            name = names[self.partner]
            raise Illegal(f"{name} cannot be both the picker and the partner. That is going alone.")
        if self.partner is not None and not rules.variant.has_partner:
            raise Illegal(f"With {number(rules.seats)} players the picker has no partner.")

    def _check_points(self, rules: Rules) -> None:
        points, band = self.points, self.band
        if band and (points is not None or self.tricks):
            raise Illegal('Give either "band", or "points" and "tricks".')
        if points is None:
            if not (band or self.tricks):
                raise Illegal('Say how the hand came out: the picking side’s "points".')
            return
        if points not in range(ALL_POINTS + 1):
            raise Illegal(f"A side takes from 0 to {ALL_POINTS} points, not {points}.")
        if 1 in (points, ALL_POINTS - points):
            raise Illegal(f"No card is worth 1, so a side cannot have {points} of the points.")
        if self.tricks == "all" and points != ALL_POINTS:
            raise Illegal(f"A picking side with every trick has {ALL_POINTS} points, not {points}.")
        best_bury = sum(sorted(points_in([card]) for card in ORDER)[-rules.blind_size :])
        if self.tricks == "none" and points > best_bury:
            raise Illegal(f"A side with no trick has only its bury: at most {best_bury} points.")
