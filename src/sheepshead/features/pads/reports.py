"""What someone at the table sends about a hand."""

from collections.abc import Mapping
from typing import NamedTuple

from sheepshead.features.pads.outcome import Outcome
from sheepshead.features.pads.pad import Pad, rules_for
from sheepshead.rules.options import Rules


class Report(NamedTuple):
    outcome: Outcome
    dealer: int | None = None
    stake: int | None = None
    rules: Mapping[str, object] | None = None

    def rules_at(self, pad: Pad, otherwise: Rules) -> Rules:
        return otherwise if self.rules is None else rules_for(len(pad.players), self.rules)


class Waited(NamedTuple):
    """What a phone says of a new hand that may have waited."""

    id: str | None = None
    at: float | None = None
    before: int | None = None
