"""Short forms of the fault and schema runs in benchmarks/."""

import asyncio

import pytest

from tests.support import faults, schema
from tests.support.sites import KINDS, new_site
from tests.support.witness import audit


@pytest.mark.parametrize("kind", KINDS)
def test_kills_restarts_and_a_full_disk_lose_nothing(kind):
    with new_site(kind) as site:
        outcome = asyncio.run(faults.run(site, tables=2, kills=3, restarts=1))
    assert outcome.sound, outcome
    assert outcome.acknowledged and outcome.refused_for_a_full_disk


@pytest.mark.parametrize(
    ("moves", "lost_and_twice"),
    [
        ([(1, "pass"), (2, "play QC")], (0, 0)),
        ([(1, "pass"), (2, "play QS")], (1, 1)),
        ([(1, "pass"), (2, "play QC"), (3, "play QS")], (1, 0)),
        ([(1, "pass")], (0, 1)),
    ],
)
def test_the_audit_notices_a_lost_or_extra_move(moves, lost_and_twice):
    events = [
        {"version": 2, "type": "acted", "seat": 0, "action": "pass"},
        {"version": 3, "type": "acted", "seat": 0, "action": "play QC"},
    ]
    assert audit(moves, events, 0) == lost_and_twice


@pytest.mark.only_with_all
def test_schemathesis_finds_no_failure_and_no_reply_outside_the_schema():
    with new_site("postgres", processes=1) as site:
        ran = schema.fuzz(site.servers[0], "host", examples=2)
    assert ran.returncode == 0, ran.stdout + ran.stderr
