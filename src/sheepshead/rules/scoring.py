"""The result of a finished hand, with its working."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import Literal, NamedTuple, TypeAlias

from sheepshead.rules.cards import ALL_POINTS, ORDER, Card, of_suit, points_in
from sheepshead.rules.errors import number
from sheepshead.rules.options import Rules
from sheepshead.rules.progress import Progress
from sheepshead.rules.seats import Seat, all_seats

TO_WIN = 61
SCHNEIDER = 30
"""A side with this many points or fewer is schneidered."""
SCHWANZER_COUNTS = {"Q": 3, "J": 2}
"""By rank. Any other trump counts 1."""

Ending: TypeAlias = Literal["picked", "leaster", "thrown-in", "schwanzer"]


class Multiplier(NamedTuple):
    name: str
    factor: int


@dataclass(frozen=True, slots=True)
class Result:
    kind: Ending
    scores: tuple[int, ...]
    points: tuple[int, ...]
    """By seat, with the bury or the leaster's blind counted in."""
    tricks: tuple[int, ...]
    winners: tuple[Seat, ...] = ()
    picking_side: tuple[Seat, ...] = ()
    """The picker, then any partner."""
    multipliers: tuple[Multiplier, ...] = ()
    picker_pays: bool = False
    blind_to: Seat | None = None
    went_alone: bool = False
    """With no partner, in a game that has them."""
    counts: tuple[int, ...] = ()
    """By seat, in a schwanzer."""

    @property
    def picking_points(self) -> int:
        return sum(self.points[seat] for seat in self.picking_side)

    @property
    def working(self) -> str:
        """As a scorer would say it: "92 points, schneider, ×2"."""
        if self.kind == "thrown-in":
            return "Everyone passed: no score"
        if self.kind == "picked":
            basis = _points(self.picking_points)
            basis += ", alone" if self.went_alone else ""
        elif self.kind == "schwanzer":
            basis = f"Schwanzer, lost with a count of {max(self.counts)}"
            basis += " and the highest trump" if self.counts.count(max(self.counts)) > 1 else ""
        elif not self.winners:
            return "Leaster, tied for fewest points: no score"
        elif sum(map(bool, self.tricks)) == 1:
            basis = "Leaster, won by taking every trick"
        else:
            basis = f"Leaster, won with {_points(self.points[self.winners[0]])}"
        steps = in_steps(self.multipliers)
        if self.picker_pays:
            steps.append("the picker pays for the partner")
        return f"{basis}, {'; '.join(steps) or 'single stakes'}"


class Settlement(NamedTuple):
    scores: tuple[int, ...]
    multipliers: tuple[Multiplier, ...]
    picker_pays: bool


def in_steps(multipliers: Sequence[Multiplier]) -> list[str]:
    """Each multiplier in words, such as "bump, ×2", and then their product if there are several."""
    steps = [f"{name}, ×{factor}" for name, factor in multipliers]
    return [*steps, f"×{_product(multipliers)} in all"] if len(steps) > 1 else steps


def schneider_mark(rules: Rules) -> int:
    """The points with which the picking side schneiders the defenders."""
    return ALL_POINTS - SCHNEIDER + rules.safe_on_30


def is_schneider(rules: Rules, picking_points: int) -> bool:
    """Whether either side is schneidered."""
    return not SCHNEIDER < picking_points < schneider_mark(rules)


def blind_trick(rules: Rules) -> int:
    """The trick, counted from 0, that the blind goes with in a leaster."""
    return 0 if rules.leaster_blind == "first" else rules.hand_size - 1


def stakes(progress: Progress, stake: int) -> list[Multiplier]:
    """The multipliers that are known before the first lead."""
    doublings = [f"{colour} blitz" for _, colour in progress.blitzes]
    if progress.cracker is not None:
        doublings.append("crack")
    if progress.recracker is not None:
        doublings.append(
            "recrack" if progress.recracker == progress.picker else "partner’s recrack"
        )
    return [Multiplier(name, 2) for name in doublings] + doubler(stake)


def doubler(stake: int) -> list[Multiplier]:
    return [Multiplier("doubler", stake)] if stake > 1 else []


def against_the_rest(seats: int, winner: Seat | None, unit: int) -> tuple[int, ...]:
    """Scores by seat, when every other seat pays `unit` to the winner. With none, all are 0."""
    if winner is None:
        return (0,) * seats
    return tuple(unit * (seats - 1 if seat == winner else -1) for seat in range(seats))


def settle_pick(
    rules: Rules, side: Sequence[Seat], points: int, tricks: int, doublings: Sequence[Multiplier]
) -> Settlement:
    """The scores of a hand that was picked. `side` is the picker and then any partner, and the
    points and tricks are theirs. `doublings` are those known before the first lead."""
    (picker, *partners), won = side, points >= TO_WIN
    multipliers = []
    if tricks in (0, rules.hand_size):
        name = f"all {number(rules.hand_size)} tricks" if won else "no trick"
        multipliers.append(Multiplier(name, 3))
    elif is_schneider(rules, points):
        multipliers.append(Multiplier("schneider", 2))
    if rules.bump and not won:
        multipliers.append(Multiplier("bump", 2))
    multipliers += doublings

    unit = _product(multipliers) * (1 if won else -1)
    picker_pays = rules.picker_pays and tricks == 0 and bool(partners)
    scores = [-unit] * rules.seats
    for partner in partners:
        scores[partner] = 0 if picker_pays else unit
    scores[picker] = -sum(scores[seat] for seat in range(rules.seats) if seat != picker)
    return Settlement(tuple(scores), tuple(multipliers), picker_pays)


def schwanzer_count(cards: Sequence[Card]) -> int:
    return sum(SCHWANZER_COUNTS.get(card[0], 1) for card in of_suit(cards, "trump"))


def score(
    progress: Progress, dealt: Sequence[Sequence[Card]], blind: Sequence[Card], stake: int
) -> Result:
    """The result of a hand whose `progress` is over."""
    points, tricks = [0] * progress.rules.seats, [0] * progress.rules.seats
    for trick in progress.tricks:
        points[trick.winner] += points_in(trick.cards)
        tricks[trick.winner] += 1
    if progress.picker is not None:
        points[progress.picker] += points_in(progress.buried)
        return _score_pick(progress, progress.picker, points, tricks, stake)
    if progress.rules.all_pass == "schwanzer":
        return _score_schwanzer(progress, dealt, stake)
    if not progress.tricks:
        return Result("thrown-in", (0,) * len(points), tuple(points), tuple(tricks))
    blind_to = progress.tricks[blind_trick(progress.rules)].winner
    points[blind_to] += points_in(blind)
    return _score_leaster(progress, points, tricks, blind_to, stake)


def _score_schwanzer(progress: Progress, dealt: Sequence[Sequence[Card]], stake: int) -> Result:
    seats, counts = all_seats(len(dealt)), tuple(map(schwanzer_count, dealt))
    payer = max(seats, key=lambda seat: (counts[seat], -min(map(ORDER.__getitem__, dealt[seat]))))
    return Result(
        "schwanzer",
        against_the_rest(len(seats), payer, -stake),
        points=(0,) * len(seats),
        tricks=(0,) * len(seats),
        winners=tuple(seat for seat in seats if seat != payer),
        multipliers=tuple(stakes(progress, stake)),
        counts=counts,
    )


def _score_leaster(
    progress: Progress, points: list[int], tricks: list[int], blind_to: Seat, stake: int
) -> Result:
    seats = all_seats(len(points))
    fewest = min(points[seat] for seat in seats if tricks[seat])
    lowest = tuple(seat for seat in seats if tricks[seat] and points[seat] == fewest)
    winners = lowest if len(lowest) == 1 else ()
    return Result(
        "leaster",
        against_the_rest(len(seats), winners[0] if winners else None, stake),
        tuple(points),
        tuple(tricks),
        winners,
        multipliers=tuple(stakes(progress, stake)),
        blind_to=blind_to,
    )


def _score_pick(
    progress: Progress, picker: Seat, points: list[int], tricks: list[int], stake: int
) -> Result:
    rules = progress.rules
    partners = [
        seat
        for trick in progress.tricks
        for seat, card in trick.plays
        if card == progress.contract.called and seat != picker
    ]
    side = (picker, *partners)
    defenders = tuple(seat for seat in all_seats(rules.seats) if seat not in side)
    side_points = sum(points[seat] for seat in side)
    side_tricks = sum(tricks[seat] for seat in side)
    paid = settle_pick(rules, side, side_points, side_tricks, stakes(progress, stake))
    return Result(
        "picked",
        paid.scores,
        tuple(points),
        tuple(tricks),
        winners=side if side_points >= TO_WIN else defenders,
        picking_side=side,
        multipliers=paid.multipliers,
        picker_pays=paid.picker_pays,
        went_alone=rules.variant.has_partner and not partners,
    )


def _product(multipliers: Sequence[Multiplier]) -> int:
    return prod(multiplier.factor for multiplier in multipliers)


def _points(count: int) -> str:
    return f"{count} point" if count == 1 else f"{count} points"
