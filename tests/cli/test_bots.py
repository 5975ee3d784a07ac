"""`sheepshead bot` and `sheepshead arena`."""

import json
import random
import shlex
import sys
from pathlib import Path

import pytest

from sheepshead import MalformedInput
from sheepshead.bots.levels import LEVELS
from sheepshead.bots.search import expert
from sheepshead.formats.bot_protocol import read_request
from sheepshead.rules.options import TAVERN
from tests.support.commands import in_a_process
from tests.support.set_deals import random_hand

ROOT = Path(__file__).parents[2]
REQUEST = {
    "rules": {"partner": "called-ace"},
    "dealer": 4,
    "seat": 1,
    "hand": ["QH", "JC", "8D", "AC", "9S", "7H"],
    "blind": None,
    "history": [[0, "pick"], [0, "bury ?? ??"], [0, "call AC"], [0, "play QC"]],
    "legal": ["play QH", "play JC", "play 8D"],
    "seed": 7,
}


def python(*arguments):
    return shlex.join([sys.executable, *map(str, arguments)])


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_reads_on_after_a_bad_request_and_repeats_itself(sheepshead, level):
    lines = [json.dumps(REQUEST), "{oops", "x" * 200_000, "[]", json.dumps(REQUEST)]
    ran = sheepshead("bot", level, stdin="\n".join(lines))
    first, *errors, last = map(json.loads, ran.stdout.splitlines())
    assert first == last
    assert first["action"] in REQUEST["legal"]
    assert [list(error) for error in errors] == [["error"]] * 3


def test_the_expert_answers_alike_in_any_process():
    states = random_hand(random.Random(5))[:-1]
    lines = [json.dumps(hand.view(hand.turn).to_json()) for hand in states]
    forwards = in_a_process("bot", "expert", stdin="\n".join(lines), env={"PYTHONHASHSEED": "1"})
    backwards = in_a_process(
        "bot", "expert", stdin="\n".join(lines[::-1]), env={"PYTHONHASHSEED": "2"}
    )
    assert forwards.stdout.count("action") == len(lines)
    assert forwards.stdout.splitlines() == backwards.stdout.splitlines()[::-1]


def test_the_expert_with_no_effort_is_the_network_alone(sheepshead):
    views = [hand.view(hand.turn) for hand in random_hand(random.Random(5))[:-1]]
    requests = "\n".join(json.dumps(view.to_json()) for view in views)
    replies = sheepshead("bot", "expert", "--effort", 0, stdin=requests).stdout.splitlines()
    assert [json.loads(reply)["action"] for reply in replies] == expert.choose_by_instinct(views)


@pytest.mark.parametrize(
    ("level", "effort", "cause"), [("expert", "nan", "from 0 to 100"), ("club", 0, "Only expert")]
)
def test_an_effort_that_means_nothing_is_refused(sheepshead, level, effort, cause):
    ran = sheepshead("bot", level, "--effort", effort)
    assert (ran.returncode, cause in ran.stderr) == (2, True)


def test_every_real_request_is_understood():
    rng = random.Random(6)
    for _ in range(60):
        for hand in random_hand(rng)[:-1:2]:
            view = hand.view(hand.turn)
            assert read_request(json.loads(json.dumps(view.to_json()))) == (view, 0)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seat": 2}, "not the turn of seat 2"),
        ({"legal": []}, "empty"),
        ({"legal": ["play 9S"]}, "not legal"),
        ({"blind": ["7C", "8C"]}, "blind"),
        ({"history": [[0, "pick"], [0, "play QC"]]}, "step 2"),
        ({"history": [*REQUEST["history"][:3], [0, "play QH"]]}, "dealt twice"),
        ({"history": [*REQUEST["history"][:3], [0, "play ??"]]}, "under card"),
        ({"history": [*REQUEST["history"][:2], [0, "call 7C"]]}, "no such call"),
    ],
)
def test_an_impossible_request_is_refused(change, cause):
    with pytest.raises(MalformedInput, match=cause):
        read_request({**REQUEST, **change})


def arena(sheepshead, *arguments):
    ran = sheepshead("arena", *arguments, "--json")
    assert (ran.returncode, ran.stderr) == (0, "")
    return json.loads(ran.stdout)


def test_a_bot_against_itself_scores_exactly_zero(sheepshead):
    figures = arena(sheepshead, "club", python("-m", "sheepshead", "bot", "club"), "--deals", 5)
    assert (figures["deals"], figures["mean"], figures["ci95"]) == (5, 0, 0)


def test_the_seed_and_not_the_jobs_decides_the_result(sheepshead):
    match = ("club", python(ROOT / "benchmarks/yardstick/bot.py"), "--deals", 12)
    figures = arena(sheepshead, *match, "--seed", 1)
    assert arena(sheepshead, *match, "--seed", 1, "--jobs", 2) == figures
    assert arena(sheepshead, *match, "--seed", 2) != figures


@pytest.mark.parametrize("partner", ["called-ace", "jack-of-diamonds"])
def test_the_example_bot_plays_tavern_rules(sheepshead, partner):
    example, rules = python(ROOT / "examples/bot.py"), json.dumps(TAVERN)
    figures = arena(
        sheepshead, example, "club", "--deals", 30, "--partner", partner, "--rules", rules
    )
    assert figures["deals"] == 30
    assert figures["cracks"] > 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["no-such-bot", "club"], "neither a level"),
        ([python("-c", "pass"), "club"], "stopped without replying"),
        ([python("-c", "input(); print('hello')"), "club"], '"hello"'),
        (
            [python("-c", """input(); print('{"action": "alone"}')"""), "club", "--jobs", 2],
            "illegal",
        ),
        (["club", "club", "--rules", '{"jokers": true}'], "jokers"),
        (["club", "club", "--partner", "queen"], "partner"),
    ],
)
def test_a_match_that_cannot_be_played_says_why(sheepshead, arguments, cause):
    ran = sheepshead("arena", *arguments, "--deals", 2)
    assert ran.returncode == 2
    assert cause in ran.stderr
    assert "Traceback" not in ran.stderr
