"""What a match measures."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from sheepshead.rules.cards import SUIT
from sheepshead.rules.hand import Hand
from sheepshead.rules.seats import Seat

EARLY_TRICKS = 3


class DealOutcome(NamedTuple):
    score: float
    """A's mean over the seats."""
    counts: Counter[str]


@dataclass(frozen=True)
class Figures:
    deals: int
    mean: float
    ci95: float | None
    picker_wins: float | None
    leasters: float | None
    cracks: float | None
    alone: float | None
    defender_trump_leads: float | None
    """Of the early leads by a defender who held both trump and fail."""
    schwanzers: float | None
    blitzes: float | None

    @classmethod
    def of(cls, outcomes: Iterable[DealOutcome]) -> "Figures":
        scores: list[float] = []
        counts: Counter[str] = Counter()
        for outcome in outcomes:
            scores.append(outcome.score)
            counts.update(outcome.counts)

        def share(part: str, whole: str) -> float | None:
            return counts[part] / counts[whole] if counts[whole] else None

        return cls(
            deals=len(scores),
            mean=fmean(scores),
            ci95=1.96 * stdev(scores) / sqrt(len(scores)) if len(scores) > 1 else None,
            picker_wins=share("picker wins", "picked"),
            leasters=share("leaster", "hands"),
            cracks=share("cracks", "picked"),
            alone=share("alone", "picked"),
            defender_trump_leads=share("defender trump leads", "defender leads"),
            schwanzers=share("schwanzer", "hands"),
            blitzes=share("blitzes", "picked"),
        )


def outcome_of(hands: Sequence[Hand]) -> DealOutcome:
    """`hands[seat]` is the deal as played with A in that seat."""
    scores = []
    counts: Counter[str] = Counter(hands=len(hands))
    for seat, hand in enumerate(hands):
        result = hand.result
        assert result
        scores.append(result.scores[seat])
        counts[result.kind] += 1
        if result.kind == "picked":
            counts["picker wins"] += result.winners == result.picking_side
            counts["alone"] += len(result.picking_side) == 1
            counts["cracks"] += hand.progress.cracker is not None
            counts["blitzes"] += bool(hand.progress.blitzes)
            _count_defender_leads(hand, result.picking_side, counts)
    return DealOutcome(fmean(scores), counts)


def _count_defender_leads(hand: Hand, picking_side: Sequence[Seat], counts: Counter[str]) -> None:
    tricks = hand.progress.tricks
    for index, trick in enumerate(tricks[:EARLY_TRICKS]):
        leader = trick.plays[0][0]
        suits = {SUIT[dict(later.plays)[leader]] for later in tricks[index:]}
        if leader not in picking_side and "trump" in suits and len(suits) > 1:
            counts["defender leads"] += 1
            counts["defender trump leads"] += trick.suit == "trump"
