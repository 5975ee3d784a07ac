"""What a pad's readers are sent."""

from collections.abc import Iterable, Sequence
from itertools import product

from sheepshead.features.clubs.club import Club
from sheepshead.features.clubs.score_pads import ListedPad
from sheepshead.features.clubs.standings import night_of
from sheepshead.features.clubs.views import OPEN_SECONDS
from sheepshead.features.pads.outcome import Band, Tricks, bands, most_doubles
from sheepshead.features.pads.pad import Pad, Scored, rules_for
from sheepshead.formats.figures import counted, long_date, signed
from sheepshead.game.model.chairs import Chair
from sheepshead.game.views.fields import Sent
from sheepshead.game.wire import RulesJson
from sheepshead.rules.options import Rules
from sheepshead.rules.scoring import Ending, in_steps
from sheepshead.rules.variant import MOST_PLAYERS


class PadHand(Sent):
    id: str
    number: int
    kind: Ending
    dealer: int
    sitting_out: list[Chair]
    picker: int | None
    partner: int | None
    points: int | None
    band: Band | None
    tricks: Tricks | None
    doubles: int
    leaster: int | None
    schwanzer: int | None
    stake: int
    scores: list[int]
    story: str
    written_on: int
    """The pad's version that it was added to."""
    entered_at: float | None
    rules: RulesJson
    """Those that it was played by."""


class PadView(Sent):
    id: str
    version: int
    totals: list[int]
    players: list[str]
    rules: RulesJson
    club: str | None
    club_name: str | None
    members: list[str | None]
    """By player, the member for whom the hands count."""
    former: list[int]
    """The players whose member has left the club, or was removed."""
    dealer: int
    """Of the next hand, as are `sitting_out` and `stake`."""
    sitting_out: list[Chair]
    stake: int
    sitting_out_by_dealer: list[list[Chair]]
    bands: dict[str, list[int]]
    """The fewest and the most points in each."""
    most_doubles: int
    hands: list[PadHand]
    ended: bool
    summary: str


class Terms(Sent):
    """What may be said of a hand, `when` its rules are so."""

    when: dict[str, bool]
    bands: dict[str, list[int]]
    most_doubles: int


def all_terms() -> list[Terms]:
    """The terms for every set of rules. The page has to ask about a hand with no signal."""
    names, terms = ("safe_on_30", "crack", "blitz"), []
    for values in product((False, True), repeat=len(names)):
        when = dict(zip(names, values, strict=True))
        rules = rules_for(MOST_PLAYERS, when)
        terms.append(Terms(when=when, bands=_band_ends(rules), most_doubles=most_doubles(rules)))
    return terms


def pad_view(pad: Pad, club: Club | None) -> PadView:
    owners = club.owners if club else {}
    members = {key: member.name for key, member in owners.items() if not member.visitor}
    former = {key for key in members if not owners[key].active}
    sitting_out = [pad.chairs(dealer).sitting_out for dealer in range(len(pad.players))]
    return PadView(
        id=pad.id,
        version=pad.version,
        totals=pad.totals,
        players=pad.names,
        rules=pad.rules.to_json(),
        club=pad.club_id,
        club_name=club.name if club else None,
        members=[members.get(player.member_id or "") for player in pad.players],
        former=[chair for chair, player in enumerate(pad.players) if player.member_id in former],
        dealer=pad.dealer,
        sitting_out=sitting_out[pad.dealer],
        stake=pad.stake,
        sitting_out_by_dealer=sitting_out,
        bands=_band_ends(pad.rules),
        most_doubles=most_doubles(pad.rules),
        hands=[_hand(place + 1, one, pad.names) for place, one in enumerate(pad.scored)],
        ended=pad.ended,
        summary=_summary(pad, club),
    )


def listed(pads: Iterable[Pad], now: float) -> list[ListedPad]:
    lately = now - OPEN_SECONDS
    return [
        ListedPad(
            pad.id, pad.names, pad.played, date_of(pad), not pad.ended and pad.written_at > lately
        )
        for pad in pads
    ]


def date_of(pad: Pad) -> str:
    return pad.hands[-1].night if pad.hands else night_of(pad.written_at)


def _band_ends(rules: Rules) -> dict[str, list[int]]:
    return {band: [points[0], points[-1]] for band, points in bands(rules).items()}


def _hand(number: int, scored: Scored, names: Sequence[str]) -> PadHand:
    outcome = scored.hand.outcome
    return PadHand(
        id=scored.hand.id,
        number=number,
        kind=outcome.kind,
        dealer=scored.hand.dealer,
        sitting_out=scored.chairs.sitting_out,
        picker=outcome.player if outcome.kind == "picked" else None,
        partner=outcome.partner,
        points=outcome.points,
        band=outcome.band,
        tricks=outcome.tricks,
        doubles=outcome.doubles,
        leaster=outcome.player if outcome.kind == "leaster" else None,
        schwanzer=outcome.player if outcome.kind == "schwanzer" else None,
        stake=scored.stake,
        scores=scored.scores,
        story=_story(scored, names),
        written_on=scored.hand.written_on,
        entered_at=scored.hand.entered_at,
        rules=scored.hand.rules.to_json(),
    )


def _story(scored: Scored, names: Sequence[str]) -> str:
    outcome, steps = scored.hand.outcome, "; ".join(in_steps(scored.multipliers))
    if outcome.kind == "thrown-in":
        return "Everyone passed: a doubler"
    if outcome.player is None:
        return "The leaster was tied: no score"
    name, won = names[outcome.player], scored.scores[outcome.player] > 0
    if outcome.kind == "picked":
        alone = " alone" if scored.hand.rules.variant.has_partner else ""
        side = alone if outcome.partner is None else f" with {names[outcome.partner]}"
        points = "" if outcome.points is None else f" with {outcome.points} points"
        deed = f"picked{side} and {'won' if won else 'lost'}{points}"
    else:
        deed = "won the leaster" if won else "paid for the schwanzer"
    return f"{name} {deed}: {steps}" if steps else f"{name} {deed}"


def _summary(pad: Pad, club: Club | None) -> str:
    totals = pad.totals
    heading = f"Sheepshead at {club.name}" if club else "Sheepshead"
    lines = [heading, f"{long_date(date_of(pad))}: {counted(pad.played, 'hand')}"]
    for chair in sorted(range(len(totals)), key=lambda chair: -totals[chair]):
        place = 1 + sum(total > totals[chair] for total in totals)
        lines.append(f"{place}. {pad.names[chair]} {signed(totals[chair])}")
    return "\n".join(lines)
