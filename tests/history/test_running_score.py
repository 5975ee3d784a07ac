"""The picture that the statistics open with."""

from itertools import accumulate
from random import Random

import pytest

from sheepshead.features.history.running_score import STRETCHES, running_score


@pytest.mark.parametrize("hands", [1, 2, 39, 59, 60, 61, 200, 5000])
def test_a_few_true_points_keep_both_ends_and_both_extremes(hands):
    scores = Random(hands).choices([-4, -2, -1, 0, 1, 2, 4], k=hands)
    totals = list(accumulate(scores, initial=0))
    points = running_score(scores).points
    assert all(totals[after] == total for after, total in points)
    assert (points[0], points[-1]) == ((0, 0), (hands, sum(scores)))
    assert {min(totals), max(totals)} <= {total for _, total in points}
    assert min(hands + 1, STRETCHES // 2) <= len(points) <= 2 * STRETCHES + 2


def test_recent_form_is_told_only_beside_a_longer_history():
    assert running_score([2] * 19 + [-1] * 20).lately is None
    assert running_score([2] * 20 + [0] + [-1] * 19)[:4] == (40, 20, 21, -19)
