"""A hand or a game in a few lines: its turning point, the best choice, and one thing to learn."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from sheepshead.coach.grading import Decision
from sheepshead.coach.lessons import lessons
from sheepshead.coach.reasons.wording import named
from sheepshead.coach.themes import LEADING_TRUMP, TOPICS, Theme
from sheepshead.formats.figures import counted, signed
from sheepshead.formats.review_links import code_for
from sheepshead.rules.cards import ALL_POINTS, points_in
from sheepshead.rules.hand import Hand
from sheepshead.rules.progress import Trick
from sheepshead.rules.scoring import TO_WIN, Result, blind_trick
from sheepshead.rules.seats import Seat

_DOING = {
    "pick": "Picking",
    "pass": "Passing",
    "alone": "Going alone",
    "crack": "Cracking",
    "recrack": "Recracking",
    "bury": "Burying",
    "call": "Calling",
    "play": "Playing",
}


class Highlight(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    text: str
    code: str
    """The hand's review."""
    moment: int
    """How many of its actions lead up to this."""


class Advice(Highlight):
    theme: Theme
    lesson: str | None
    lesson_title: str | None


class Overview(BaseModel):
    """Each is null where there is nothing true to say."""

    turning_point: Highlight | None
    best: Highlight | None
    to_learn: Advice | None


class GameOverview(Overview):
    model_config = ConfigDict(use_attribute_docstrings=True)

    hands: int
    graded: int
    """`best` and `to_learn` are null until this reaches `hands`."""


class GradedHand(NamedTuple):
    hand: Hand
    seat: Seat
    decisions: Sequence[Decision]
    number: int | None = None
    """In its game, for an overview of the game."""


def hand_overview(graded: GradedHand) -> Overview:
    turning_point = turning_point_of(graded.hand, graded.seat)
    return Overview(turning_point=turning_point, best=_best([graded]), to_learn=_to_learn([graded]))


def game_overview(hands: Sequence[GradedHand]) -> Overview:
    return Overview(
        turning_point=_biggest_hand(hands), best=_best(hands), to_learn=_to_learn(hands)
    )


def turning_point_of(hand: Hand, seat: Seat) -> Highlight | None:
    """The trick that did most to decide the hand. None if it is unfinished, or had no tricks."""
    result, tricks = hand.result, hand.progress.tricks
    if not (result and tricks):
        return None
    tell = _of_a_leaster if result.kind == "leaster" else _of_a_pick
    trick, text = tell(hand, result, seat)
    cards_after = hand.rules.seats * (len(tricks) - 1 - tricks.index(trick))
    return Highlight(text=text, code=code_for(hand, seat), moment=len(hand.history) - cards_after)


def trick_of(hand: Hand, index: int) -> int | None:
    """The trick, from 1, that the action at this place was played to."""
    *earlier, is_a_card = (action.verb == "play" for _, action in hand.history[: index + 1])
    return sum(earlier) // hand.rules.seats + 1 if is_a_card else None


def _of_a_pick(hand: Hand, result: Result, seat: Seat) -> tuple[Trick, str]:
    """The winners' richest trick, of those that they took before the hand was theirs."""
    tricks, pickers_won = hand.progress.tricks, result.picking_points >= TO_WIN
    taken = [trick for trick in tricks if (trick.winner in result.picking_side) == pickers_won]
    start = points_in(hand.progress.buried) if pickers_won else 0
    needed = TO_WIN if pickers_won else ALL_POINTS - TO_WIN + 1
    sums = list(accumulate((points_in(trick.cards) for trick in taken), initial=start))
    in_time = [trick for trick, before in zip(taken, sums, strict=False) if before < needed]
    trick = max(in_time, key=lambda each: points_in(each.cards))
    if (seat in result.picking_side) != pickers_won:
        whose = "the other side", "its"
    else:
        whose = ("you", "your") if result.picking_side == (seat,) else ("your side", "its")
    share = f"{points_in(trick.cards)} of {whose[1]} {sums[-1]} points"
    return trick, f"Trick {tricks.index(trick) + 1} gave {whose[0]} {share}."


def _of_a_leaster(hand: Hand, result: Result, seat: Seat) -> tuple[Trick, str]:
    tricks = hand.progress.tricks
    with_blind = tricks[blind_trick(hand.rules)]

    def worth(trick: Trick) -> int:
        return points_in([*trick.cards, *(hand.blind if trick is with_blind else ())])

    own = [trick for trick in tricks if trick.winner == seat]
    if not own:
        return tricks[-1], "You took no trick, and it takes one to win a leaster."
    trick = max(own, key=worth)
    which = f"Trick {tricks.index(trick) + 1}{', with the blind,' * (trick is with_blind)}"
    total = result.points[seat]
    if len(own) == 1:
        return trick, f"{which} was your only one, and gave you {counted(total, 'point')}."
    return trick, f"{which} gave you {worth(trick)} of your {counted(total, 'point')}."


def _biggest_hand(hands: Sequence[GradedHand]) -> Highlight | None:
    """Of those that went the way that the player's game did."""
    scores = [each.hand.scores[each.seat] if each.hand.scores else 0 for each in hands]
    if not any(scores):
        return None
    score = max(scores) if sum(scores) >= 0 else min(scores)
    hand, seat, _, number = hands[len(scores) - 1 - scores[::-1].index(score)]
    kind = "win" if score > 0 else "loss"
    rank = (
        f"your biggest {kind}" if scores.count(score) == 1 else f"as big a {kind} as any of yours"
    )
    text = f"Hand {number} was {rank}, at {signed(score)}."
    return Highlight(text=text, code=code_for(hand, seat), moment=0)


def _best(hands: Sequence[GradedHand]) -> Highlight | None:
    praised = [(one, each) for one in hands for each in one.decisions if each.gain]
    return _highlight(*max(praised, key=lambda pair: pair[1].gain)) if praised else None


def _to_learn(hands: Sequence[GradedHand]) -> Advice | None:
    """The worst choice of the costliest theme. One that has a lesson comes first."""
    marked = [(one, each) for one in hands for each in one.decisions if each.grade != "good"]
    costs: Counter[Theme] = Counter()
    for _, decision in marked:
        costs[decision.theme] += round(100 * decision.loss)
    if not marked:
        return None
    theme = max(costs, key=lambda theme: (bool(TOPICS[theme].lesson), costs[theme]))
    graded, worst = max(
        (pair for pair in marked if pair[1].theme == theme), key=lambda p: p[1].loss
    )
    cost = "was a slip" if worst.slip else f"cost about {worst.loss:.1f} game points"
    lesson = _lesson_for(theme, graded)
    title = lessons()[lesson].title if lesson else None
    highlight = dict(_highlight(graded, worst, cost))
    return Advice(**highlight, theme=theme, lesson=lesson, lesson_title=title)


def _lesson_for(theme: Theme, graded: GradedHand) -> str | None:
    result = graded.hand.result
    if theme == "leading" and result and graded.seat in result.picking_side:
        return LEADING_TRUMP[result.picking_side.index(graded.seat)]
    return TOPICS[theme].lesson


def _highlight(graded: GradedHand, decision: Decision, verdict: str = "") -> Highlight:
    hand, seat, _, number = graded
    action = hand.history[decision.index][1]
    cards = named(action.cards[: 1 if action.verb == "call" else None])
    blitz = "with a blitz" if action.blitz else ""
    places = [f"trick {trick}"] if (trick := trick_of(hand, decision.index)) else []
    places += [f"hand {number}"] if number else []
    where = f"in {' of '.join(places)}" if places else ""
    text = " ".join(filter(None, (_DOING[action.verb], cards, blitz, where, verdict)))
    return Highlight(text=f"{text}.", code=code_for(hand, seat), moment=decision.index + 1)
