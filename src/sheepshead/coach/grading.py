"""Grades a choice by the game points that it lost, given what the seat could know then."""

from collections.abc import Sequence
from math import prod
from typing import Literal, TypeAlias

from pydantic import BaseModel, ConfigDict

from sheepshead.bots.search import expert
from sheepshead.bots.search.rollouts import Estimate
from sheepshead.coach.hints import CLOSE_CALL, hint_for
from sheepshead.coach.reasons import reason_for
from sheepshead.coach.settled import settled_from
from sheepshead.coach.slips import is_a_slip
from sheepshead.coach.themes import Theme
from sheepshead.rules.actions import Action, parse_action
from sheepshead.rules.hand import Hand
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.scoring import stakes
from sheepshead.rules.seats import Seat
from sheepshead.rules.view import View

Grade: TypeAlias = Literal["good", "inaccuracy", "mistake", "blunder"]

THRESHOLDS: dict[Grade, float] = {"blunder": 1.5, "mistake": 0.5, "inaccuracy": 0.15}
"""The least loss for each grade, at a stake of 1. They rise with doublers and cracks."""
NOISE = 2.0
"""A loss within this many standard errors is good."""
SECOND_LOOK_EFFORT = 4.0
SETTLED = "No card could change the score by now."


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
    """An inaccuracy that hardly changed the expected score, but that no good player makes."""
    theme: Theme = "judgement"
    """What the reason is about."""
    gain: float = 0
    """Where the hint was played, the game points by which it beat the most tempting other."""
    settled: bool = False
    """No card could change the score any more, and "Finish the hand" may have chosen this one. It
    is never marked, and is left out of every count."""


def choices_of(states: Sequence[Hand], seat: Seat) -> dict[int, tuple[View, Action]]:
    """By place in the history, the seat's view wherever it had a choice, and what it did."""
    last = states[-1].view(seat)
    return {at: (states[at].view(seat), last.history[at][1]) for at in last.decisions()}


def grade(view: View, played: Action, seed: int = 0, effort: float = 1.0) -> Decision:
    """Grades a legal action in that view. It is measured against the hint at the same effort, so
    that a review never says the opposite of one."""
    known, best = Knowledge(view), parse_action(hint_for(view, seed, played, effort).action)
    reason, settled = reason_for(known, best, played), settled_from(view) is not None
    good = Decision(
        index=len(view.history),
        played=played,
        best=played,
        loss=0,
        grade="good",
        why=f"{SETTLED} {reason.text}" if settled else reason.text,
        expected=0,
        theme=reason.theme,
        settled=settled,
    )
    # The hint is the best of several noisy values, which flatters it. So these deals are fresh.
    other = (reason.rival or played) if best == played else played
    effort *= 1.0 if best == played else SECOND_LOOK_EFFORT
    rng = expert.rng_for(view, seed).spawn(1)[0]
    playouts = expert.play_each(known, list(dict.fromkeys([best, other])), rng, effort)
    if playouts is None:
        return good
    good.expected = round(playouts.value(played).value * view.stake, 2)
    if settled:
        return good
    gain = playouts.gain(best, other)
    margin = round(max(0.0, gain.value) * view.stake, 2)
    if best == played:
        return good.model_copy(update={"gain": margin})

    verdict = _verdict(known, margin) if _is_clear(gain) else "good"
    pays = _is_clear(playouts.gain(played, best))
    if verdict == "good" and not pays and is_a_slip(known, played, best):
        marks: dict[str, object] = {"grade": "inaccuracy", "slip": True}
    elif verdict != "good":
        marks = {"grade": verdict}
    elif gain.value < CLOSE_CALL:
        return good.model_copy(update={"why": f"As good as the coach's own choice. {good.why}"})
    else:
        marks = {"why": f"No clear loss, though the coach leans another way. {good.why}"}
    return good.model_copy(update={"best": best, "loss": margin, **marks})


def _is_clear(gain: Estimate) -> bool:
    return gain.value > NOISE * gain.error


def _verdict(known: Knowledge, loss: float) -> Grade:
    stake = prod(multiplier.factor for multiplier in stakes(known.progress, known.view.stake))
    return next((name for name, bar in THRESHOLDS.items() if loss >= bar * stake), "good")
