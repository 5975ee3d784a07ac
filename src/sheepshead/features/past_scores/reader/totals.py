"""The totals that a sheet states, held against its scores."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from sheepshead.features.past_scores.reader import headings
from sheepshead.features.past_scores.reader.dates import spelled_date
from sheepshead.features.past_scores.reader.findings import Findings, Written

Scores = Mapping[str, int]


class Totals:
    """Is given a table's sittings and totals in their order.

    A total may be of the sittings since the last total or up to the next, of those so far, of a
    year, or of them all.
    """

    def __init__(self) -> None:
        self._all: Counter[str] = Counter()
        self._stretches: list[Counter[str]] = [Counter()]
        self._years: dict[int, Counter[str]] = defaultdict(Counter)
        self._year = 0
        self._stated: list[tuple[Scores, Mapping[str, str], list[Scores]]] = []

    def add(self, date: Written, scores: Scores) -> None:
        self._year = next(iter(spelled_date(date.text).values())).year
        for sums in (self._all, self._stretches[-1], self._years[self._year]):
            sums.update(scores)

    def are(self, scores: Scores) -> bool:
        """Whether a line with no heading is, for the most part, the sums so far."""
        stated = [(name, score) for name, score in scores.items() if score]
        for sums in (self._all, self._stretches[-1], self._years[self._year]):
            same = sum(sums[name] == score for name, score in stated)
            if same >= 2 and 3 * same >= 2 * len(stated):
                return True
        return False

    def state(self, label: str, scores: Scores, cells: Mapping[str, str]) -> None:
        before = self._stretches[-1]
        self._stretches.append(Counter())
        year = (*headings.years_in(label), self._year)[0]
        so_far = {name: self._all[name] for name in scores}
        meanings: list[Scores] = [self._all, self._years[year], before, self._stretches[-1], so_far]
        self._stated.append((scores, cells, meanings))

    def check(self, findings: Findings) -> None:
        for scores, cells, meanings in self._stated:
            wrong = [
                {name: sums.get(name, 0) for name in scores if sums.get(name, 0) != scores[name]}
                for sums in meanings
            ]
            for name, found in min(wrong, key=len).items():
                findings.warn(
                    cells[name],
                    f"{name}’s total is given as {scores[name]}, but the scores add up to {found}. "
                    "The scores are what counts.",
                )
