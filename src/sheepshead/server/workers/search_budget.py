"""How much the expert may search, given how busy its workers are."""

REDUCED = 0.35
SECONDS_WITHOUT_SEARCH = 5.0
"""After the workers have fallen behind. Searching at once would only put them behind again."""
TOO_MANY_A_SECOND = 12
"""Runs of moves for one worker. Even the reduced search could not keep up, so it is not tried."""


class SearchBudget:
    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._resting_until = 0.0
        self._runs_at_rest = 0

    def effort(self, waiting: int, now: float) -> float:
        """The share of the full search for one run of moves, with this many jobs ahead of it."""
        load = waiting / self._workers
        crowd = TOO_MANY_A_SECOND * SECONDS_WITHOUT_SEARCH * self._workers
        if load >= 5 or self._runs_at_rest >= crowd:
            self._resting_until, self._runs_at_rest = now + SECONDS_WITHOUT_SEARCH, 0
        if now < self._resting_until:
            self._runs_at_rest += 1
            return 0.0
        return 1.0 if load < 2 else REDUCED
