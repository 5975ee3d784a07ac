import pytest

from sheepshead.bots.levels import bot_for
from tests.support.positions import CASES, every_form


@pytest.mark.parametrize("level", ["club", "expert"])
@pytest.mark.parametrize("name", CASES)
def test_a_position_is_played_well_whatever_its_suits_and_seats(name, level):
    for view, good in every_form(CASES[name]):
        assert bot_for(level)(view, CASES[name]["request"]["seed"]) in good
