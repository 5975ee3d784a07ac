"""What must come out the same on a server and under Pyodide, where NumPy's default integer has 32
bits. Each function gives JSON, and needs nothing that a device lacks."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks.signature import positions
from sheepshead import IllegalAction, MalformedInput, View
from sheepshead.bots.levels import bot_for
from sheepshead.bots.network import card_reader, payoff
from sheepshead.bots.network.coding import MOVES, PICKING, unpack
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.features import encode
from sheepshead.bots.network.policy import reasonable_moves
from sheepshead.bots.network.rule_flags import options_of
from sheepshead.bots.search import expert
from sheepshead.formats.records import read_file
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.variant import VARIANTS
from tests.support.on_device import Phone
from tests.support.positions import CASES, every_form

FOLDER = Path(__file__).parents[1] / "cases"
NEAR_TIE = 1e-4
"""In game points. Sums of 32-bit floats differ by less than this with the order of adding."""
_AT_ONCE = 200


def records():
    """By name, each case's steps and scores, or its refusal."""
    lines = {
        f"{name} {number}": line
        for name in ("standard", "house", "more")
        for number, line in enumerate((FOLDER / f"{name}.jsonl").read_bytes().splitlines())
    }
    files = {
        f"{kind} {file.name}": file.read_bytes()
        for kind in ("typed", "broken")
        for file in (FOLDER / kind).iterdir()
    }
    return {name: _replayed(data) for name, data in (lines | files).items()}


def _replayed(data):
    try:
        return [
            {"steps": [(hand.turn, hand.legal) for hand in states], "scores": states[-1].scores}
            for _, states in read_file(data)
        ]
    except (IllegalAction, MalformedInput) as error:
        return f"{type(error).__name__}: {error}"


def known_positions():
    """By case and level, whether the choice is a good one, in each form of the position."""
    return {
        f"{name}, {level}": [
            bot_for(level)(view, case["request"]["seed"]) in good for view, good in every_form(case)
        ]
        for name, case in CASES.items()
        for level in ("club", "expert")
    }


def whole_numbers():
    """Digests of every array of integers that the engine, the network and the card reader make in
    random play, at each size and under each set of house rules."""
    every_rules = {view.rules for view in islice(positions(), 400)}
    digests = {}
    for seats, variant in VARIANTS.items():
        rng = np.random.default_rng(seats)
        options = sorted(options_of(rules) for rules in every_rules if rules.seats == seats) * 100
        batch = Batch.deal(np.array(options), len(options), rng, variant)
        for name, values in _made_in_play(batch, rng):
            digest = digests.setdefault(f"{name} at {seats}", sha256())
            digest.update(np.ascontiguousarray(values, np.int64).tobytes())
    return {name: digest.hexdigest() for name, digest in digests.items()}


def _made_in_play(batch, rng):
    while len(rows := batch.due()):
        legal = batch.legal(rows)
        moves = (unpack(legal, MOVES) * rng.random((len(rows), MOVES))).argmax(axis=1)
        yield "legal", legal
        # A hand's strength is a sum of floats, which may fall either side of a mark that it equals.
        if batch.phase[rows[0]] != PICKING:
            yield "reasonable", reasonable_moves(batch, rows)
        yield from encode(batch, rows, legal)._asdict().items()
        if batch.seats == card_reader.SEATS:
            yield "moves read", card_reader.describe_moves(batch, rows, moves)
            yield "seats read", card_reader.describe_seats(batch, rows)
        batch.step(rows, moves)
        yield from vars(batch).items()
    yield from {"scores": payoff.scores(batch), "margins": payoff.margins(batch)}.items()


def views_at(seats: int, count: int) -> Iterator[View]:
    return islice(positions(seats, kept=0.4), count)


def network_choices(seats: int, count: int) -> list[str]:
    views, chosen = views_at(seats, count), []
    while some := list(islice(views, _AT_ONCE)):
        chosen += expert.choose_by_instinct(some)
    return chosen


def differences(seats: int, theirs: list[str]) -> list[float]:
    """Wherever those are not the network's choices here, how much worse it thinks them."""
    ours, gaps = network_choices(seats, len(theirs)), []
    if ours == theirs:
        return []
    for view, own, other in zip(views_at(seats, len(theirs)), ours, theirs, strict=True):
        if own != other:
            worth = expert.consider(Knowledge(view), expert.rng_for(view, 0), effort=0)
            gaps.append(worth[own] - worth.get(other, -np.inf))
    return gaps


def searches(count):
    """The worth of each action that a short search weighs."""
    return [
        expert.consider(Knowledge(view), expert.rng_for(view, 0), effort=0.1)
        for view in islice(positions(), 0, 5 * count, 5)
    ]


def a_game():
    """Its log and what was said of it, with hints, a restart and a review."""
    phone = Phone(1).start(bots="expert", hands=1).reach_a_choice()
    hint = phone.ask("hint", {})
    phone.restart()
    path = f"/api/reviews/{phone.finish().ask('hands')[0]['code']}"
    review = phone.ask(path)
    graded = phone.ask(f"{path}/decisions/{review['decisions'][0]}")
    return [phone.rows, phone.events, phone.outbox, hint, review, graded["grade"]]


def everything(sample):
    return {
        "records": records(),
        "known positions": known_positions(),
        "whole numbers": whole_numbers(),
        "network": [network_choices(seats, sample) for seats in VARIANTS],
        "searches": searches(40),
        "game": a_game(),
    }
