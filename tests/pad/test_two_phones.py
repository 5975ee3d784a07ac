"""The pad's own scripts, in Node, on two phones that lose signal and replies at random.
`PAD_NIGHTS=500` plays more nights."""

import json
import os
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from sheepshead.features.pads.reckoner import reckoner
from sheepshead.server.build import STATIC
from tests.support.clubs import Pad
from tests.support.guest import Guest

SAME = ("kind", "picker", "partner", "band", "doubles", "leaster", "rules", "stake", "scores")
AN_OLD_TAB_PUTS_A_HAND_BACK = 147
MUST_HAPPEN = {
    "reload",
    "reply lost",
    "correct",
    *(
        f"take back {kind}{when}"
        for kind in ("add", "correct", "remove")
        for when in ("", " once sent")
    ),
    "Is this a different hand?: Add mine too",
    "Is this a different hand?: It is there already",
    "This hand was corrected meanwhile: Remove it",
    "This hand was corrected meanwhile: Leave it as it is",
    "This hand was removed meanwhile: Put it back",
    "The pad was changed meanwhile: Make my change",
}


def facts_of(pad):
    return [[hand[name] for name in SAME] for hand in pad["hands"]]


def beside_the_pages_scripts(folder):
    """The features' scripts import one another as the server lays them out."""
    for static in STATIC:
        shutil.copytree(static, folder / "static", dirs_exist_ok=True)
    for script in Path(__file__).parent.glob("*.js"):
        shutil.copy(script, folder)
    (folder / "package.json").write_text('{"type": "module"}')
    return folder / "night.js"


def test_the_pad_equals_the_hands_that_were_played(server, tmp_path, sized):
    count = int(os.environ.get("PAD_NIGHTS", sized(10, 24)))
    seeds = {*range(1, count + 1), AN_OLD_TAB_PUTS_A_HAND_BACK}
    script = beside_the_pages_scripts(tmp_path)
    command = ["node", script, server.url, json.dumps(reckoner()), *map(str, seeds)]
    nights = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    assert {night["seed"]: night["failure"] for night in nights if "failure" in night} == {}
    guest, happened = Guest(server), Counter()
    for night in nights:
        fair_copy = Pad(guest, night["names"])
        for hand in night["played"]:
            expected = fair_copy.add(**hand)
        pad = night["pad"]
        assert facts_of(pad) == facts_of(expected), night["seed"]
        assert (pad["players"], pad["ended"]) == (night["names"], True), night["seed"]
        happened.update(night["happened"])
    assert MUST_HAPPEN - happened.keys() == set()


@pytest.mark.parametrize(
    ("removed", "winner", "is_asked", "winners"),
    [(2, 4, False, [0, 3, 2, 4]), (2, 3, True, [0, 3, 2]), (3, 4, True, [0, 1, 3])],
    ids=["a later hand", "just like the corrected one", "in the removed one's place"],
)
def test_a_hand_left_on_the_pad_is_asked_about_only_if_it_may_have_been_entered_again(
    server, tmp_path, removed, winner, is_asked, winners
):
    pad = Pad(Guest(server))
    for chair in range(3):
        pad.add(leaster=chair)
    script = beside_the_pages_scripts(tmp_path).with_name("removal.js")
    details = [server.url, json.dumps(reckoner()), pad.id, str(removed), str(winner)]
    printed = subprocess.run(["node", script, *details], stdout=subprocess.PIPE, check=True).stdout
    first, *later = json.loads(printed)
    assert first["lines"][0] == ["On the pad", f"Hand {removed}: Dot won the leaster."]
    assert first["lines"][1][0] == "From this phone"
    assert [one["title"] for one in later] == ["Is this a different hand?"] * is_asked
    assert [hand["leaster"] for hand in pad.view()["hands"]] == winners


def test_people_come_and_go_with_no_signal_and_on_two_phones(server, tmp_path):
    script = beside_the_pages_scripts(tmp_path).with_name("comings.js")
    command = ["node", script, server.url, json.dumps(reckoner())]
    scenes = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    failures = [f"{name}: {failure}" for name, failure in scenes.items() if failure]
    assert scenes
    assert not failures, "\n".join(failures)
