"""A pad that is started and kept with no signal. `PAD_NIGHTS=200` plays more nights."""

import json
import os
import subprocess
import time
from pathlib import Path

import pytest

from sheepshead.features.clubs.standings import night_of
from sheepshead.features.pads.reckoner import reckoner
from sheepshead.formats.figures import long_date
from tests.pad.test_two_phones import beside_the_pages_scripts
from tests.support.clubs import NAMES, WON, Club, Pad
from tests.support.guest import Guest

STORED = Path(__file__).parents[1] / "fixtures/kept-pads-v1.json"
DAY = 24 * 60 * 60
MUST_HAPPEN = {
    *("amounts", "correct", "remove", "forgotten", "take back", "arrive", "leave", "sit out"),
    *("rules", "picked", "leaster", "schwanzer", "thrown-in", "stake 2", "reply lost: /api/pads"),
}


def run(folder, script, *arguments):
    command = ["node", beside_the_pages_scripts(folder).with_name(script), *arguments]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def test_the_phones_sheet_is_the_one_that_the_server_makes(server, tmp_path, sized):
    seeds = map(str, range(1, 1 + int(os.environ.get("PAD_NIGHTS", sized(6, 24)))))
    happened = run(tmp_path, "basement.js", server.url, json.dumps(reckoner()), *seeds)
    assert MUST_HAPPEN - set(happened) == set()


def test_what_a_phone_stored_opens_and_is_never_pushed_out(tmp_path):
    assert run(tmp_path, "kept.js", json.dumps(reckoner()), STORED) == [[4, -9, 3, 1, 1]]


def test_an_id_makes_one_pad_whoever_asks_again(server):
    pad = Pad(Guest(server), id=os.urandom(10).hex())
    pad.add(**WON)
    again = Pad(Guest(server), NAMES[:3], id=pad.id)
    assert again.view() == pad.view()
    assert (again.id, again.view()["totals"]) == (pad.id, [2, -1, 1, -1, -1])


def test_an_id_does_not_open_a_clubs_pad(server):
    body = {"players": NAMES[:3], "id": Club(server).pad().id}
    assert Guest(server).http.post("/api/pads", json=body).status_code == 404


@pytest.mark.parametrize("pad_id", ["", "abc", "A" * 20, "a" * 21, "a" * 20 + "\n"])
def test_an_id_has_the_servers_form(server, pad_id):
    body = {"players": NAMES[:3], "id": pad_id}
    assert Guest(server).http.post("/api/pads", json=body).status_code == 422


def test_a_hand_that_waited_counts_on_the_night_that_it_was_played(server):
    played = time.time() - 3 * DAY
    summary = Pad(Guest(server)).add(**WON, entered_at=played)["summary"]
    assert long_date(night_of(played)) in summary
    for wrong_clock in (played - 300 * DAY, played + 300 * DAY):
        summary = Pad(Guest(server)).add(**WON, entered_at=wrong_clock)["summary"]
        assert long_date(night_of(wrong_clock)) not in summary
