"""The real time for which tables wait. Stored deadlines follow the database's clock instead."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Pace:
    bots_keep_the_beat: bool = True
    """Without it, bots' moves come as soon as they are chosen, which gives away the forced ones,
    and the expert has no time to search."""
    seconds_between_sweeps: float = 1.0
    """A sweep finds the tables at which a stored deadline has passed."""
    most_seconds_between_commits: float = 0.1
    """For which a move at a busy server waits for others to share its commit."""


NO_WAITS = Pace(
    bots_keep_the_beat=False, seconds_between_sweeps=0.05, most_seconds_between_commits=0
)
"""For tests."""
