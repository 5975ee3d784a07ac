"""The regulars' styles: `python -m benchmarks.regulars`.

Each regular takes each seat of each deal, among neutral players of its level. It gives how often
they bid, and what each gains a hand over the neutral `expert` in the same seat. A hand differs from
the neutral one only if a bid does, so only those hands are played out, both ways."""

import argparse
import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from itertools import chain
from math import sqrt
from statistics import fmean, variance

from sheepshead.bots.levels import LEVELS, Level, bot_for
from sheepshead.bots.regulars import REGULARS
from sheepshead.bots.search import expert
from sheepshead.bots.styles import Style, in_style
from sheepshead.rules.actions import Action
from sheepshead.rules.hand import Hand
from sheepshead.rules.options import CHOICES, TAVERN, Rules
from sheepshead.rules.seats import Seat
from sheepshead.rules.view import View

NEUTRAL = "neutral"
STYLES = {NEUTRAL: None} | {name: regular.style for name, regular in REGULARS.items()}
DEALS_AT_ONCE = 500

ChooseEach = Callable[[Sequence[View]], list[Action]]


def chooser(level: Level, effort: float) -> ChooseEach:
    if level == "expert" and not effort:
        return expert.choose_by_instinct
    choose = partial(expert.choose, effort=effort) if level == "expert" else bot_for(level)
    return lambda views: [choose(view, 0) for view in views]


class Position:
    """A hand so far. Those that follow from it are kept, so that none is thought about twice."""

    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self.is_bidding = not hand.over and hand.progress.phase != "play"
        self.chosen: Action | None = None
        self._after: dict[Action, Position] = {}

    @cached_property
    def view(self) -> View:
        return self.hand.view(self.hand.turn)

    def following(self, style: Style | None) -> "Position":
        assert self.chosen
        action = in_style(style, self.view, self.chosen)
        if action not in self._after:
            self._after[action] = Position(self.hand.apply(action))
        return self._after[action]


def think(choose_each: ChooseEach, positions: Iterable[Position]) -> None:
    new = [position for position in dict.fromkeys(positions) if not position.chosen]
    free = [position for position in new if len(position.view.legal) > 1]
    chosen = dict(zip(free, choose_each([position.view for position in free]), strict=True))
    for position in new:
        position.chosen = chosen.get(position, position.view.legal[0])


def bid(
    choose_each: ChooseEach, places: Sequence[tuple[Position, Seat]], style: Style | None
) -> list[Position]:
    """Each hand once the bidding is over, with the style in that seat."""
    now = [position for position, _ in places]
    while going := [place for place, position in enumerate(now) if position.is_bidding]:
        think(choose_each, (now[place] for place in going))
        for place in going:
            is_own_turn = now[place].hand.turn == places[place][1]
            now[place] = now[place].following(style if is_own_turn else None)
    return now


def play_out(choose_each: ChooseEach, starts: Iterable[Position]) -> dict[Position, Sequence[int]]:
    """The scores that each leads to."""
    now = {start: start for start in starts}
    while going := [start for start, position in now.items() if not position.hand.over]:
        think(choose_each, (now[start] for start in going))
        now |= {start: now[start].following(None) for start in going}
    return {start: position.hand.scores or () for start, position in now.items()}


class Tally:
    """One player's figures under one set of rules."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.gains: list[float] = []
        """By deal, the mean over its seats."""

    def count(self, hand: Hand, seat: Seat) -> None:
        """Notes the seat's bids, in a hand that is ready for the first lead."""
        verbs = [action.verb for _, action in hand.history]
        picked_at = verbs.index("pick") if "pick" in verbs else len(verbs)
        own = {action.verb for mover, action in hand.history if mover == seat}
        called = hand.progress.contract.called
        is_alone = not called or called in (*hand.dealt[seat], *hand.blind)
        self.counts["hands"] += 1
        self.counts["chances"] += any(mover == seat for mover, _ in hand.history[: picked_at + 1])
        self.counts["picks"] += "pick" in own
        self.counts["alone"] += "pick" in own and is_alone
        self.counts["cracks"] += "crack" in own


def deals_for(rules: Rules, deals: int, seed: int) -> list[Hand]:
    rng = random.Random(f"{seed} {rules.partner}")
    return [Hand.deal(rules, rng) for _ in range(deals)]


def measure(
    choose_each: ChooseEach, rules: Rules, deals: int, seed: int, *, plays_out: bool
) -> dict[str, Tally]:
    hands, seats = deals_for(rules, deals, seed), list(map(Seat, range(rules.seats)))
    tallies = {name: Tally() for name in STYLES}
    for done in range(0, deals, DEALS_AT_ONCE):
        dealt = map(Position, hands[done : done + DEALS_AT_ONCE])
        places = [(deal, seat) for deal in dealt for seat in seats]
        bids = {name: bid(choose_each, places, style) for name, style in STYLES.items()}
        pairs = {name: list(zip(bids[name], bids[NEUTRAL], strict=True)) for name in STYLES}
        differing = (pair for name in STYLES for pair in pairs[name] if pair[0] != pair[1])
        scores = play_out(choose_each, chain(*differing) if plays_out else ())
        for name, tally in tallies.items():
            gains = []
            for (_, seat), (own, neutral) in zip(places, pairs[name], strict=True):
                tally.count(own.hand, seat)
                is_played = plays_out and own != neutral
                gains.append(scores[own][seat] - scores[neutral][seat] if is_played else 0)
            starts = range(0, len(gains), rules.seats)
            tally.gains += [fmean(gains[start : start + rules.seats]) for start in starts]
    return tallies


def row(name: str, tallies: Sequence[Tally], *, with_gain: bool) -> str:
    """Means over the partner rules."""

    def share(part: str, whole: str) -> str:
        return f"{fmean(each.counts[part] / max(1, each.counts[whole]) for each in tallies):6.1%}"

    text = (
        f"  {name:8} picks {share('picks', 'chances')} of chances, {share('picks', 'hands')} of "
        f"hands; alone {share('alone', 'hands')}; cracks {share('cracks', 'hands')}"
    )
    if not with_gain or name == NEUTRAL:
        return text
    means = [fmean(each.gains) for each in tallies]
    error = sqrt(sum(variance(each.gains) / len(each.gains) for each in tallies)) / len(tallies)
    by_rule = ", ".join(f"{mean:+.3f}" for mean in means)
    return f"{text}; gains {fmean(means):+.3f} ± {1.96 * error:.3f} ({by_rule})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS)
    parser.add_argument("--effort", type=float, default=0.0, help="of `expert`'s search, up to 1")
    parser.add_argument("--deals", type=int, default=5000, help="for each partner rule")
    parser.add_argument("--seed", type=int, default=0, help="tuning uses others than 0")
    parser.add_argument("--seats", type=int, choices=CHOICES["seats"], default=5)
    parser.add_argument("--tavern", action="store_true", help="Tavern rules, which have cracking")
    args = parser.parse_args()
    house = {"seats": args.seats, **(TAVERN if args.tavern else {})}
    partners = CHOICES["partner"][: 2 if args.seats == 5 else 1]
    for level in args.levels:
        choose_each, is_expert = chooser(level, args.effort), level == "expert"
        by_rule = [
            measure(choose_each, rules, args.deals, args.seed, plays_out=is_expert)
            for rules in (Rules.from_json({"partner": partner, **house}) for partner in partners)
        ]
        print(f"{level} ({', '.join(map(str, partners))})")
        for name in STYLES:
            print(row(name, [each[name] for each in by_rule], with_gain=is_expert), flush=True)


if __name__ == "__main__":
    main()
