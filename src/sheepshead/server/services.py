"""The long-lived parts of the server, which use cases are built from. A route never sees them."""

from dataclasses import dataclass, field
from typing import Any

from sheepshead.server.guests.guest_data import GuestData
from sheepshead.server.guests.kept import Stores
from sheepshead.server.limits import Limits
from sheepshead.server.process.options import Options
from sheepshead.server.tables.scheduler import Scheduler
from sheepshead.server.workers.coaching import CoachService
from sheepshead.server.workers.jobs import Jobs


@dataclass(frozen=True)
class Services(Stores):
    scheduler: Scheduler
    guest_data: GuestData
    coach: CoachService
    jobs: Jobs
    options: Options
    limits: Limits = field(default_factory=Limits)
    started: dict[str, Any] = field(default_factory=dict)
    """By name, what each feature's `runs` has started."""
