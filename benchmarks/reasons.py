"""Holds the coach's reasons to the checker: `python -m benchmarks.reasons [REASONS]`.

Half are the hints in hands that the network plays. The rest compare any two legal actions, in hands
where a third of the actions are random, and go on until the rarest kinds have come up. Both cover
every size of table and house rule."""

import random
import sys
from collections import Counter
from functools import partial
from itertools import islice

from sheepshead import to_record
from sheepshead.bots.search import expert
from sheepshead.coach.reasons.wording import sentences
from tests.support.auditing import Audit, positions
from tests.support.reasons import GUESSES

_network = partial(expert.choose, effort=0)


def main(count: int) -> None:
    rng, hints, others = random.Random(0), Audit(), Audit()
    choices = (hand for hand in positions(rng, _network) if len(hand.legal) > 1)
    themes = Counter(
        hints.check(hand, _network(hand.view(hand.turn)), None, rng).theme
        for hand in islice(choices, count // 2)
    )
    choices = (hand for hand in positions(rng, wildness=0.33) if len(hand.legal) > 1)
    for hand in islice(choices, count // 2):
        others.check_any(hand, rng)
    others.check_every_kind(20, rng, most_positions=10 * count)

    faults, kinds = hints.faults + others.faults, hints.kinds + others.kinds
    for kind, text, hand in {fault[0]: fault for fault in faults}.values():
        print(f"False ({kind}): {text}\n  {to_record(hand)}")
    print(f"{hints.reasons + others.reasons:,} reasons, {len(faults)} false")
    print(f"{hints.plans + others.plans:,} sentences with a plan or an aim")
    print(
        f"{len(kinds)} kinds of sentence; never said: {sorted(sentences().keys() - kinds.keys())}"
    )
    spoken: Counter[str] = Counter()
    for kind, times in hints.kinds.items():
        spoken[sentences()[kind].theme] += times
    print("Sentences of the hints, by theme:", dict(spoken.most_common()))
    print(f"Hints with no rule to give: {themes['judgement'] / hints.reasons:.1%}")
    for kind in GUESSES:
        print(
            f'"Probably", from {kind}: right in {hints.guessed_right[kind]} of {hints.kinds[kind]}'
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20_000)
