"""Whose the hands are. A seat's total goes on whoever sits there, but a person's own is only of the
hands in which that person made a move."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from sheepshead.game.model.chairs import Chair


@dataclass(frozen=True)
class Credit:
    earlier: Mapping[str, int] = field(default_factory=dict)
    """By guest, from this game's earlier hands."""
    movers: Mapping[Chair, str] = field(default_factory=dict)
    """By chair, who has made a move in this hand. Leaving does not shake the hand off."""
    helped: frozenset[Chair] = frozenset()
    """The chairs for which a bot has moved."""
    late: frozenset[str] = frozenset()
    """Where totals are people's own, the guests who were first dealt in part way through."""

    def after_move(self, chair: Chair, guest_id: str | None) -> Self:
        """Notes who moved for this chair: a guest, or with None a bot."""
        if guest_id is None:
            return self if chair in self.helped else replace(self, helped=self.helped | {chair})
        if self.movers.get(chair) == guest_id:
            return self
        return replace(self, movers={**self.movers, chair: guest_id})

    def handed_on(self, old: str, new: str) -> Self:
        """The old guest's total and moves become the new one's, as they are one person."""
        earlier: Counter[str] = Counter()
        for guest, total in self.earlier.items():
            earlier[new if guest == old else guest] += total
        movers = {chair: new if guest == old else guest for chair, guest in self.movers.items()}
        late = frozenset(new if guest == old else guest for guest in self.late)
        return replace(self, earlier=dict(earlier), movers=movers, late=late)

    def chair_played_by(self, guest_id: str) -> Chair | None:
        return next((chair for chair, guest in self.movers.items() if guest == guest_id), None)

    def totals(self, scores: Sequence[int] | None) -> dict[str, int]:
        """By guest, given this hand's scores by chair if it is over."""
        totals = Counter(self.earlier)
        for chair, guest in self.movers.items():
            totals[guest] += scores[chair] if scores else 0
        return dict(totals)
