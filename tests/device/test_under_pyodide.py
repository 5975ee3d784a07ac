"""The Python that a browser is given agrees with the server's, which other tests hold to the rules
and the cases. `python -m benchmarks.device_bots` asks the network about many more positions."""

import json

import pytest

from sheepshead.rules.variant import VARIANTS
from tests.support import agreement
from tests.support.pyodide import under_pyodide
from tests.support.runtime import unpacked

pytestmark = pytest.mark.only_with_all

POSITIONS_OF_EACH_SIZE = 300


def as_json(value):
    return json.loads(json.dumps(value))


# One test, since Pyodide is slow to start and tests are shared among processes.
def test_the_rules_the_bots_and_a_whole_game_come_out_the_same(tmp_path):
    there = under_pyodide(unpacked(tmp_path), agreement.everything, POSITIONS_OF_EACH_SIZE)

    assert there["records"] == as_json(agreement.records())
    assert there["known positions"] == {
        f"{name}, {level}": [True] * 6 for name in agreement.CASES for level in ("club", "expert")
    }
    assert there["whole numbers"] == agreement.whole_numbers()
    for seats, chosen in zip(VARIANTS, there["network"], strict=True):
        assert len(chosen) == POSITIONS_OF_EACH_SIZE
        assert all(gap < agreement.NEAR_TIE for gap in agreement.differences(seats, chosen))
    # A near tie in one of a search's thousands of moves changes that deal's score.
    pairs = zip(there["searches"], agreement.searches(len(there["searches"])), strict=True)
    assert sum(theirs != pytest.approx(ours, abs=1e-3) for theirs, ours in pairs) <= 2
    assert there["game"] == as_json(agreement.a_game())
