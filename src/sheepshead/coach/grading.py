"""Grades a choice by the game points that it lost, given what the seat could know then."""

from collections.abc import Sequence
from math import prod
from typing import Literal, TypeAlias

from pydantic import BaseModel, ConfigDict

from sheepshead.bots import manners
from sheepshead.bots.heuristic import club
from sheepshead.bots.search import expert
from sheepshead.bots.search.rollouts import Estimate
from sheepshead.coach.hints import CLOSE_CALL
from sheepshead.coach.reasons import reason_for
from sheepshead.coach.slips import thriftier_advice
from sheepshead.coach.themes import Theme
from sheepshead.rules.actions import Action
from sheepshead.rules.hand import Hand
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.scoring import stakes
from sheepshead.rules.view import View

Grade: TypeAlias = Literal["good", "inaccuracy", "mistake", "blunder"]

THRESHOLDS: dict[Grade, float] = {"blunder": 1.5, "mistake": 0.5, "inaccuracy": 0.15}
"""At a stake of 1. They rise with doublers and cracks."""
NOISE = 2.0
"""A loss within this many standard errors is good."""
WORTH_A_SECOND_LOOK = 0.08
SECOND_LOOK_EFFORT = 4.0
MAX_ALTERNATIVES = 6


class Decision(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    index: int
    played: str
    best: str
    loss: float
    grade: Grade
    why: str
    expected: float
    """The seat's expected score for the hand, after what it played."""
    slip: bool = False
    """An inaccuracy that hardly changed the expected score, but gave something away for nothing."""
    theme: Theme = "judgement"
    """What the reason is about."""
    gain: float = 0
    """For a good choice, the game points by which it clearly beat the likeliest other."""


def choices_of(states: Sequence[Hand], seat: int) -> dict[int, tuple[View, Action]]:
    """By place in the history, the seat's view wherever it had a choice, and what it did."""
    last = states[-1].view(seat)
    return {at: (states[at].view(seat), last.history[at][1]) for at in last.decisions()}


def grade(view: View, played: Action, seed: int = 0) -> Decision:
    known, rng = Knowledge(view), expert.rng_for(view, seed)
    sensible = manners.presentable(known)
    instinct = expert.instincts(known, list(dict.fromkeys([*sensible, played])))
    tried = list(dict.fromkeys([*list(instinct)[:MAX_ALTERNATIVES], played]))
    first_look = playouts = expert.play_each(known, tried, rng)
    weighed = expert.weigh({action: instinct[action] for action in tried}, playouts)
    worth = expert.mannered(known, weighed, club.choose_knowing(known))
    praise = reason_for(known, played)
    good = Decision(
        index=len(view.history),
        played=played,
        best=played,
        loss=0,
        grade="good",
        why=praise.text,
        expected=0,
        theme=praise.theme,
    )
    if playouts is None or first_look is None:
        return good

    thrifty = thriftier_advice(known, played, seed)
    best = thrifty or next(iter(worth))
    # The best of several noisy values flatters itself, so a likely loss is measured afresh.
    if thrifty or playouts.gain(best, played).value > WORTH_A_SECOND_LOOK:
        playouts = expert.play_each(known, [best, played], rng, SECOND_LOOK_EFFORT)
        if playouts is None:
            return good
    good.expected = round(playouts.value(played).value * view.stake, 2)
    gain = playouts.gain(best, played)
    loss = round(max(0.0, gain.value) * view.stake, 2)
    verdict = _verdict(known, loss) if _is_clear(gain) else "good"
    slip = verdict == "good" and bool(thrifty) and not _is_clear(playouts.gain(played, best))

    if verdict == "good" and not slip and (thrifty or worth[best] - worth[played] < CLOSE_CALL):
        if praise.rival in tried and _is_clear(edge := first_look.gain(played, praise.rival)):
            good.gain = round(edge.value * view.stake, 2)
        return good
    reason = reason_for(known, best, played)
    leaning = "No clear loss, though the coach leans another way. "
    return good.model_copy(
        update={
            "best": best,
            "loss": loss,
            "grade": "inaccuracy" if slip else verdict,
            "slip": slip,
            "why": leaning * (verdict == "good" and not slip) + reason.text,
            "theme": reason.theme,
        }
    )


def _is_clear(gain: Estimate) -> bool:
    return gain.value > NOISE * gain.error


def _verdict(known: Knowledge, loss: float) -> Grade:
    stake = prod(multiplier.factor for multiplier in stakes(known.progress, known.view.stake))
    return next((name for name, bar in THRESHOLDS.items() if loss >= bar * stake), "good")
