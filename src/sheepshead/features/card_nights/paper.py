"""The totals of a table that kept its score on paper."""

from collections.abc import Sequence
from dataclasses import replace

from sheepshead.features.pads.amounts import Amounts
from sheepshead.features.pads.pad import Pad
from sheepshead.features.pads.reports import Report, Waited
from sheepshead.game.refusals import Illegal
from sheepshead.rules.errors import number

_ID = "paper"


def with_totals(pad: Pad, totals: Sequence[int], season: int, now: float) -> Pad:
    """The pad, finished with these totals. One line stands for all that the pad lacks, in place of
    any earlier sheet. So nothing counts twice at a table that kept both, or that corrects one."""
    if len(totals) != len(pad.players):
        raise Illegal(
            f"Give {number(len(pad.players))} totals, one for each name at the table, "
            f"not {number(len(totals))}."
        )
    if pad.finished and pad.totals == list(totals):
        return pad
    sheets = [hand for hand in pad.hands if hand.id == _ID or hand.deals > 1]
    rest = replace(pad, hands=tuple(hand for hand in pad.hands if hand not in sheets))
    lacking = Amounts(
        kind="other",
        scores=tuple(total - so_far for total, so_far in zip(totals, rest.totals, strict=True)),
        hands=max(pad.round.hands - rest.played, 0) if pad.round else 0,
        note="To match the paper sheet" if rest.hands else "Paper sheet",
    )
    return Report(lacking).added_to(rest, Waited(_ID), sheets[0].season if sheets else season, now)
