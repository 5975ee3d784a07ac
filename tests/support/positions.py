"""Positions with known good answers, and the same positions with suits and seats renamed."""

import json
from itertools import permutations
from pathlib import Path

from sheepshead.formats.bot_protocol import read_request

_LINES = (Path(__file__).parents[1] / "cases/positions.jsonl").read_text("utf-8").splitlines()
CASES = {case["name"]: case for case in map(json.loads, _LINES)}


def position(case, suits="CSH", turn=0):
    """The view and the good answers, with fail suits swapped and every seat moved `turn` left."""
    swap, request = dict(zip("CSH", suits, strict=True)), case["request"]

    def card(word):
        is_fail = len(word) == 2 and word[0] not in "QJ" and word[1] in swap
        return word[0] + swap[word[1]] if is_fail else word

    def words(text):
        return " ".join(map(card, text.split()))

    moved = {
        **{name: (request[name] + turn) % 5 for name in ("dealer", "seat")},
        "hand": list(map(card, request["hand"])),
        "blind": request["blind"] and list(map(card, request["blind"])),
        "history": [[(seat + turn) % 5, words(action)] for seat, action in request["history"]],
        "legal": list(map(words, request["legal"])),
    }
    return read_request(request | moved)[0], list(map(words, case["good"]))


def every_form(case):
    return [position(case, suits, turn % 5) for turn, suits in enumerate(permutations("CSH"))]
