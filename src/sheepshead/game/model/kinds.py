"""The kinds of table. Code asks a table's kind these questions, and never which kind it is."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, kw_only=True)
class Kind:
    name: str
    """As it is stored."""
    shared: bool
    """Others may sit or watch by invitation, and a deal waits until all are ready."""
    bots_step_in: bool
    """A bot plays for someone who is away too long."""
    help_allowed: bool
    """Hints and undo."""
    counts: bool
    """It is among the player's games and statistics."""
    same_for_all: bool = False
    """Its rules cannot change, and its bots answer the same play in the same way at any load."""
    proves_deals: bool = True
    """A deal's hash is given out beforehand. It proves nothing if the player's device deals."""

    @property
    def has_regulars(self) -> bool:
        """Its bots bid in their own styles. Elsewhere all are the one neutral player."""
        return self.counts and not self.same_for_all


SOLO = Kind(name="solo", shared=False, bots_step_in=False, help_allowed=True, counts=True)
PRACTICE = Kind(name="practice", shared=False, bots_step_in=False, help_allowed=True, counts=False)
FRIENDS = Kind(name="friends", shared=True, bots_step_in=True, help_allowed=False, counts=True)
DAILY = replace(SOLO, name="daily", help_allowed=False, same_for_all=True)
DAILY_PRACTICE = replace(PRACTICE, name="daily-practice", same_for_all=True)
DEVICE = replace(SOLO, name="device", proves_deals=False)

KINDS = {kind.name: kind for kind in (SOLO, PRACTICE, FRIENDS, DAILY, DAILY_PRACTICE, DEVICE)}
