import random

from sheepshead.features.daily.making import SEAT, choose, make_day
from sheepshead.formats.records import replay


def test_a_day_has_a_pick_choices_in_every_hand_and_the_bots_that_players_meet():
    day = make_day("jack-of-diamonds", random.Random(0))
    games = [list(replay(record)) for record in day.hands]
    hands = [states[-1] for states in games]
    assert sorted(hand.dealer for hand in hands) == [0, 1, 2, 3, 4]
    assert any(hand.progress.picker == SEAT for hand in hands)
    assert all(len(hand.view(SEAT).decisions()) >= 3 for hand in hands)
    assert day.par == sum(hand.scores[SEAT] for hand in hands)
    for states in games:
        for hand, (seat, action) in zip(states, states[-1].history, strict=False):
            assert seat == SEAT or choose(hand.view(seat)) == action
