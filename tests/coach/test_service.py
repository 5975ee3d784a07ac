import asyncio
from contextlib import closing
from types import SimpleNamespace

import pytest

from sheepshead.rules.actions import PICK
from sheepshead.server.workers.coaching import CoachService
from sheepshead.server.workers.jobs import Jobs
from sheepshead.server.workers.worker import WorkerFailed
from tests.support.set_deals import set_deal

CHOICE = set_deal("QC QS QH JC").view(0), PICK


def test_a_grade_is_remembered_and_a_failure_is_not():
    answers = [WorkerFailed(), "graded", "graded again"]

    def run(work, seconds):
        if isinstance(answer := answers.pop(0), Exception):
            raise answer
        return answer

    with closing(Jobs(1, lambda _: SimpleNamespace(run=run, stop=int))) as jobs:
        coach = CoachService(jobs)
        with pytest.raises(WorkerFailed):
            asyncio.run(coach.grade(CHOICE, "Ann"))
        assert [asyncio.run(coach.grade(CHOICE, who)) for who in ("Ann", "Bea")] == ["graded"] * 2
