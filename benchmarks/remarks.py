"""Holds the regulars' remarks to the checker and the redeal test:
`python -m benchmarks.remarks [HANDS]`.

`club` plays every seat, in games of 40 hands. The mixed tables have every size and house rule, and
one action in ten is random there, so that rare endings come up."""

import random
import sys
from collections.abc import Callable

from sheepshead.game.model.kinds import FRIENDS
from sheepshead.game.model.table import Table
from tests.support.remark_claims import CLAIMS
from tests.support.remarks import RemarkAudit, any_table, new_table

EVENING = 40


def main(hands: int) -> None:
    rng = random.Random(2026)
    tables: dict[str, tuple[float, float, Callable[[], Table]]] = {
        "Solo, five seats": (0.3, 0.0, lambda: new_table(rng, EVENING)),
        "Two friends": (0.1, 0.0, lambda: new_table(rng, EVENING, FRIENDS, friends=["bea"])),
        "Mixed": (0.6, 0.1, lambda: any_table(rng, EVENING)),
    }
    heard: set[str] = set()
    for title, (share, wildness, make_table) in tables.items():
        audit, games = RemarkAudit(), 0
        while audit.hands < share * hands:
            audit.play(make_table(), rng, wildness)
            games += 1
        for fault in (*audit.false, *audit.telling):
            print("Fault:", fault)
        said = audit.occasions.total()
        print(
            f"{title}: {audit.hands:,} hands, {said:,} remarks ({said / audit.hands:.2f} a hand), "
            f"{len(audit.false)} false, {len(audit.telling)} of {audit.redeals:,} redeals differ, "
            f"{audit.repeats / games:.2f} repeats a game\n  {dict(audit.occasions.most_common())}"
        )
        heard |= {name.removeprefix("my_").removeprefix("your_") for name in audit.occasions}
    print("Never said:", sorted(CLAIMS.keys() - heard))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5000)
