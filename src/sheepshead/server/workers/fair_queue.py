"""Who goes next: the most urgent priority, and within it each owner in turn."""

from collections import defaultdict, deque
from collections.abc import Iterable
from typing import Generic, TypeVar

Item = TypeVar("Item")


class FairQueue(Generic[Item]):
    """An owner's first item waits for at most one of each other owner's. It is not thread-safe."""

    def __init__(self) -> None:
        self._lines: defaultdict[int, dict[str, deque[Item]]] = defaultdict(dict)

    def put(self, item: Item, priority: int, owner: str) -> None:
        self._lines[priority].setdefault(owner, deque()).append(item)

    def take(self, priorities: Iterable[int]) -> Item | None:
        """The next item of the first of these priorities that has any."""
        for lines in filter(None, (self._lines[priority] for priority in priorities)):
            owner = next(iter(lines))
            line = lines.pop(owner)
            item = line.popleft()
            if line:
                lines[owner] = line
            return item
        return None

    def count(self, priority: int, owner: str | None = None) -> int:
        """The items that wait at this priority: one owner's, or everyone's."""
        lines = self._lines[priority]
        return sum(map(len, lines.values())) if owner is None else len(lines.get(owner, ()))
