"""What a bot's play off the book was worth, from what its seat could know. The bot's own thinking
is not kept, so the coach takes a longer look, and says only what that finds."""

from typing import Literal, TypeAlias

import numpy as np
from pydantic import BaseModel, ConfigDict

from sheepshead.bots.book import advice_for
from sheepshead.bots.book.situation import Situation
from sheepshead.bots.levels import Level
from sheepshead.bots.search import expert
from sheepshead.bots.search.rollouts import Estimate, Playouts
from sheepshead.coach.grading import NOISE, SECOND_LOOK_EFFORT
from sheepshead.coach.hints import CLOSE_CALL
from sheepshead.coach.reasons import reason_for
from sheepshead.coach.reasons.wording import named
from sheepshead.rules.actions import Action
from sheepshead.rules.cards import HIDDEN
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.view import View

Finding: TypeAlias = Literal["gains", "unclear", "loses"]

_FEWEST_WINS_TO_TELL = 3
"""In 100. A smaller difference in how often the hand is won goes unsaid."""
_GUESS = " The sides were not yet known, so the book took whoever led trump early for the partner."


class WhyOffBook(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    played: str
    book: str
    """The best of the plays that the book allows."""
    held: list[str]
    """The bot's cards at that turn."""
    winning: str | None
    """The card that had the trick so far, if one was in sight."""
    line: str
    """What the book says there."""
    finding: Finding
    gain: float
    """The game points that the play gains over the book's, on average. It may be below zero."""
    why: str
    """The finding in words."""
    reason: str | None
    """For a play that gains, a rule of good play that favours it, as said to that seat."""


def answer_for(view: View, played: Action, level: Level, effort: float = 1.0) -> WhyOffBook:
    """`played` is a card that the book does not allow in that view, and `level` is the bot's."""
    known = Knowledge(view)
    advice, trick = advice_for(known), known.progress.trick
    first_look, second_look = expert.rng_for(view, 0).spawn(2)
    book = _best_of(known, list(advice.allowed), first_look, effort)
    # The best of several noisy values flatters itself. So these deals are fresh.
    playouts = expert.play_each(known, [played, book], second_look, SECOND_LOOK_EFFORT * effort)
    found = playouts.gain(played, book) if playouts else Estimate(0.0, 0.0)
    finding, gain = _finding_of(found), found.value * view.stake
    reason = reason_for(known, played, book) if finding == "gains" else None
    why = ["The coach could not play this one out, so cannot say which card was better."]
    if playouts:
        why = [_judged(finding, level), _measured(finding, gain, played, book)]
        why += [_how_often_it_wins(playouts, played, book, gain)] * (finding != "unclear")
    return WhyOffBook(
        played=played,
        book=book,
        held=list(known.held),
        winning=trick.best if trick and trick.best != HIDDEN else None,
        line=advice.line.value + _GUESS * _is_guessing(known),
        finding=finding,
        gain=round(gain, 2) or 0.0,
        why=" ".join(filter(None, why)),
        reason=reason.text if reason and reason.has_a_rule else None,
    )


def _is_guessing(known: Knowledge) -> bool:
    """Whether the book only supposes which side has the trick."""
    trick = known.progress.trick
    if not trick or known.progress.leaster or known.is_teammate(trick.winner) is not None:
        return False
    return Situation.of(known).winning != "unknown"


def _best_of(
    known: Knowledge, actions: list[Action], rng: np.random.Generator, effort: float
) -> Action:
    first, *others = actions
    if not (others and (tried := expert.play_each(known, actions, rng, effort))):
        return first
    rate = expert.WORTH_OF_A_CARD_POINT
    return max(actions, key=lambda each: tried.gain(each, first, rate).value)


def _finding_of(gain: Estimate) -> Finding:
    if abs(gain.value) <= max(CLOSE_CALL, NOISE * gain.error):
        return "unclear"
    return "gains" if gain.value > 0 else "loses"


def _judged(finding: Finding, level: Level) -> str:
    if level == "novice":
        return {
            "gains": "A novice does not look ahead, but happened on a better card.",
            "unclear": "A novice does not look ahead, so there was no deep plan.",
            "loses": "It was a novice’s slip, and the book was right.",
        }[finding]
    return {
        "gains": "Here it pays to leave the book.",
        "unclear": "A longer look finds no clear gain in leaving the book.",
        "loses": "It was a misjudgement: a longer look prefers the book.",
    }[finding]


def _measured(finding: Finding, gain: float, played: Action, book: Action) -> str:
    card, other = named(played.cards), named(book.cards)
    how = "Played out many times, from what that player could know,"
    if finding == "unclear":
        return f"{how} neither {card} nor {other} comes out clearly ahead."
    amount = f"{abs(gain):.1f}" if abs(gain) >= 0.1 else f"{abs(gain):.2f}"
    return f"{how} {card} {finding} about {amount} on the score sheet, compared with {other}."


def _how_often_it_wins(playouts: Playouts, played: Action, book: Action, gain: float) -> str:
    """Empty unless that clearly accounts for some of the difference."""
    won = {action: (scores > 0) * 1.0 for action, scores in playouts.scores.items()}
    wins = Playouts(playouts.weights, won, playouts.margins)
    ours, theirs = (round(100 * wins.value(action).value) for action in (played, book))
    more = wins.gain(played, book)
    is_clear = abs(more.value) > NOISE * more.error and abs(ours - theirs) >= _FEWEST_WINS_TO_TELL
    if not is_clear or more.value * gain < 0:
        return ""
    return f"It wins the hand about {ours} times in 100. With the book play, it is {theirs}."
