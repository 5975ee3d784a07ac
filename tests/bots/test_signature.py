"""The bots play as they did when their strength was measured."""

import json
from itertools import islice

import pytest

from benchmarks.signature import BOTS, RECORDED, choices, positions

NEAR_TIES = 2
"""Another processor may round a near tie the other way. The exact check is the benchmark's."""


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_makes_its_recorded_choices(name):
    recorded = json.loads(RECORDED.read_text())[name].split(",")
    pairs = zip(recorded, choices(BOTS[name], BOTS[name].tested), strict=True)
    changed = {at: pair for at, pair in enumerate(pairs) if pair[0] != pair[1]}
    assert len(changed) <= NEAR_TIES, "If this is meant: python -m benchmarks.signature --record"


def test_the_positions_cover_every_size_and_phase():
    views = list(islice(positions(), BOTS["network"].tested))
    assert {view.rules.seats for view in views} == {3, 4, 5}
    assert {view.progress.phase for view in views} >= {"pick", "bury", "call", "crack", "play"}
    assert any(view.progress.leaster for view in views)
