import random
import re

from sheepshead.coach.grading import Decision
from sheepshead.coach.lessons import lessons
from sheepshead.coach.overview import GradedHand, game_overview, hand_overview, turning_point_of
from sheepshead.rules.cards import points_in
from tests.support.set_deals import random_hand

SWEEP = lessons()["first-hand"].states()[-1]


def decision(index, theme, loss=0.0, **more):
    played = SWEEP.history[index][1]
    best, grade = ("play 7C", "mistake") if loss else (played, "good")
    fields = {"played": played, "best": best, "loss": loss, "grade": grade, "why": ""}
    return Decision(index=index, theme=theme, expected=0, **fields, **more)


def test_the_numbers_of_a_turning_point_are_those_of_its_trick_and_side():
    rng, kinds = random.Random(0), set()
    for _ in range(300):
        states = random_hand(rng)
        hand, seat = states[-1], rng.randrange(states[-1].rules.seats)
        found, result = turning_point_of(hand, seat), hand.result
        assert (found is None) == (not hand.progress.tricks)
        if found is None or (not result.tricks[seat] and result.kind == "leaster"):
            continue
        kinds.add(result.kind)
        then = states[found.moment].progress
        number, *points = map(int, re.findall(r"\d+", found.text))
        assert (len(then.tricks), then.trick) == (number, None)
        trick = then.tricks[-1]
        blind = hand.blind if "blind" in found.text else ()
        assert points[0] == points_in([*trick.cards, *blind])
        side = [seat] if result.kind == "leaster" else result.winners
        assert trick.winner in side
        assert points[-1] == sum(result.points[one] for one in side)
        assert ("other side" in found.text) == (seat not in side)
    assert kinds == {"picked", "leaster"}


def test_a_hand_names_its_best_choice_and_the_costliest_one_with_a_lesson():
    decisions = [
        decision(0, "picking", gain=0.4),
        decision(1, "burying", loss=0.6),
        decision(2, "counting", gain=1.1),
        decision(7, "judgement", loss=2),
    ]
    overview = hand_overview(GradedHand(SWEEP, 0, decisions))
    assert overview.best.text == "Playing the Queen of clubs in trick 1."
    assert overview.to_learn.text == (
        "Burying the Ten of spades and the Seven of hearts cost about 0.6 game points."
    )
    assert (overview.to_learn.lesson, overview.to_learn.moment) == ("picking", 2)


def test_a_game_teaches_the_theme_that_cost_most_in_all():
    hands = [
        GradedHand(SWEEP, 0, [decision(1, "burying", loss=0.8), decision(2, "leading", 0.5)], 1),
        GradedHand(SWEEP, 0, [decision(7, "leading", loss=0.6)], 2),
    ]
    overview = game_overview(hands)
    assert overview.to_learn.text.startswith("Playing the Queen of spades in trick 2 of hand 2")
    assert overview.turning_point.text == "Hand 2 was as big a win as any of yours, at +6."
    assert overview.to_learn.lesson == "counting-trump"
    assert overview.best is None
