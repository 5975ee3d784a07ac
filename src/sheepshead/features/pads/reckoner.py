"""A ready reckoner: what each kind of hand pays, as data. With no signal, a pad's page looks its
hands up here, so it holds no rule of scoring."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import get_args

from sheepshead.features.pads.amounts import Amounts
from sheepshead.features.pads.outcome import Outcome, Tricks, bands, most_doubles
from sheepshead.features.pads.pad import rules_for
from sheepshead.features.pads.seating import MOST_SEATED
from sheepshead.features.pads.views import band_ends, deed_of
from sheepshead.features.pads.written import Scored, Written
from sheepshead.game.views.fields import Sent
from sheepshead.rules.game import STAKES
from sheepshead.rules.options import Rules
from sheepshead.rules.variant import VARIANTS

_ROLES = ("{player}", "{partner}")


class Terms(Sent):
    """What may be said of a hand, `when` its rules are so."""

    when: dict[str, bool]
    bands: dict[str, list[int]]
    most_doubles: int


class Price(Sent):
    """Of a hand that is not doubled, at a stake of 1."""

    pays: list[int]
    """To the player who is named, to any partner, and to each of the others."""
    deed: str
    steps: list[tuple[str, int]]
    """What has multiplied it."""


class Prices(Sent):
    when: dict[str, bool]
    hands: dict[str, Price]
    """By how many had cards, how it came out, and how many are named: "5 won 2"."""


class Reckoner(Sent):
    terms: list[Terms]
    prices: list[Prices]
    stake_after: dict[str, dict[int, int]]
    """By a line's kind, and the stake before it. "penalty" is amounts that count as no hand."""


@cache
def reckoner() -> Reckoner:
    """For every set of rules, since those can be changed with no signal."""
    prices = [
        Prices(when=when, hands=dict(_prices(when))) for when in _either_way("bump", "picker_pays")
    ]
    return Reckoner(terms=all_terms(), prices=prices, stake_after=_stakes_after())


def all_terms() -> list[Terms]:
    terms = []
    for when in _either_way("safe_on_30", "crack", "blitz"):
        rules = rules_for(MOST_SEATED, when)
        terms.append(Terms(when=when, bands=band_ends(rules), most_doubles=most_doubles(rules)))
    return terms


def _either_way(*names: str) -> Iterator[dict[str, bool]]:
    for values in product((False, True), repeat=len(names)):
        yield dict(zip(names, values, strict=True))


def _prices(when: dict[str, bool]) -> Iterator[tuple[str, Price]]:
    for seats in VARIANTS:
        rules = rules_for(seats, when)
        for outcome in _outcomes(rules):
            scored = _scored(outcome, rules, stake=1)
            how = outcome.band or outcome.tricks or outcome.kind
            yield (
                f"{seats} {how} {len(outcome.named)}",
                Price(
                    pays=scored.scores[:3],
                    deed=deed_of(scored, _ROLES),
                    steps=list(scored.multipliers),
                ),
            )


def _outcomes(rules: Rules) -> Iterator[Outcome]:
    for partner in (None, 1) if rules.variant.has_partner else (None,):
        for band in bands(rules):
            yield Outcome(kind="picked", player=0, partner=partner, band=band)
        for tricks in get_args(Tricks):
            yield Outcome(kind="picked", player=0, partner=partner, tricks=tricks)
    yield Outcome(kind="leaster", player=0)
    yield Outcome(kind="leaster")
    yield Outcome(kind="schwanzer", player=0)
    yield Outcome(kind="thrown-in")


def _stakes_after() -> dict[str, dict[int, int]]:
    rules = rules_for(MOST_SEATED, {})
    lines: dict[str, Outcome | Amounts] = {one.kind: one for one in _outcomes(rules)}
    lines["other"] = Amounts(kind="other", scores=(), hands=1)
    lines["penalty"] = Amounts(kind="other", scores=())
    return {
        kind: {stake: _scored(line, rules, stake).next_stake for stake in STAKES}
        for kind, line in lines.items()
    }


def _scored(outcome: Outcome | Amounts, rules: Rules, stake: int) -> Scored:
    seated = tuple(range(rules.seats))
    hand = Written(outcome=outcome, dealer=0, seated=seated, rules=rules, written_on=1, night="")
    return hand.scored(rules.seats, stake)
