"""Puts every legal answer to a puzzle before the checker."""

from sheepshead.coach.reasons.wording import in_words
from sheepshead.features.puzzles.explaining import explain
from tests.support.reasons import contradicts_its_aim, is_true, plans_hold
from tests.support.reasons.truth import Truth
from tests.support.reasons.verdicts import faults_in_verdict


def faults_in(puzzle):
    hand = puzzle.hand
    for played in hand.legal:
        said = explain(puzzle, played)
        truth = Truth(hand, said.answer, said.reason.rival)
        faults = faults_in_verdict(truth, puzzle.best, played, said.text)
        if contradicts_its_aim(said.text):
            faults.append("goes against its aim")
        for remark in said.reason.remarks:
            words = in_words(remark)
            if not (is_true(truth, remark.kind, words) and plans_hold(truth, words)):
                faults.append(f"is false in {remark.kind}")
        yield from (f"{puzzle.id}, {played}: {fault}: {said.text}" for fault in faults)
