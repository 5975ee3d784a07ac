import pytest

from sheepshead.coach.hints import hint_for
from sheepshead.coach.lessons import LEARNER, lessons
from sheepshead.coach.themes import TOPICS
from sheepshead.rules.knowledge import Knowledge

each_lesson = pytest.mark.parametrize("lesson", lessons().values(), ids=list(lessons()))


@each_lesson
def test_a_lesson_has_words_for_every_turn_and_wrong_move(lesson):
    turns = [hand for hand in lesson.states()[:-1] if hand.turn == LEARNER]
    for hand, step in zip(turns, lesson.steps, strict=True):
        assert bool(step.otherwise) == (len(hand.legal) > 1)
        assert set(step.instead) < set(hand.legal)


@each_lesson
def test_a_hint_agrees_with_every_step_of_a_lesson(lesson):
    states = lesson.states()
    for hand, (seat, taught) in zip(states, states[-1].history, strict=False):
        if seat == LEARNER:
            assert hint_for(hand.view(seat), about=taught).action == taught


def test_every_topic_leads_to_a_lesson_that_exists():
    assert {topic.lesson for topic in TOPICS.values()} - {None} <= set(lessons())


def test_the_first_lesson_keeps_a_true_count():
    lesson = lessons()["first-hand"]
    turns = [hand for hand in lesson.states()[:-1] if hand.turn == LEARNER]
    for hand, step in list(zip(turns, lesson.steps, strict=True))[3:]:
        assert f" {Knowledge(hand.view(LEARNER)).points_of_sides[0]}" in step.say
