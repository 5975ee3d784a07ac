"""What a pad's readers are sent."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Literal

from typing_extensions import TypedDict

from sheepshead.features.clubs.club import Club
from sheepshead.features.clubs.score_pads import ListedPad
from sheepshead.features.clubs.standings import night_of
from sheepshead.features.clubs.views import OPEN_SECONDS
from sheepshead.features.pads.amounts import Amounts
from sheepshead.features.pads.money import Payment, settle_up
from sheepshead.features.pads.outcome import Band, Outcome, Tricks, bands, most_doubles
from sheepshead.features.pads.pad import Pad
from sheepshead.features.pads.seating import with_cards
from sheepshead.features.pads.written import Scored
from sheepshead.formats.figures import counted, dollars, long_date, signed
from sheepshead.game.views.fields import Sent
from sheepshead.game.wire import RulesJson
from sheepshead.rules.options import Rules
from sheepshead.rules.scoring import Ending, in_steps

PadPayment = TypedDict("PadPayment", {"from": int, "to": int, "cents": int})


class PadHand(Sent):
    id: str
    number: int
    """Its place on the pad, by which the routes find it."""
    earlier: int
    """How many hands were played before it. A penalty or a doubler is none."""
    kind: Ending | Literal["other"]
    dealer: int
    seated: list[int]
    """Who was at the table, the way that the deal went."""
    sitting_out: list[int]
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
    note: str
    hands: int
    """How many it counts as."""
    story: str
    written_on: int
    """The pad's version that it was added to."""
    entered_at: float | None
    rules: RulesJson
    """Those that it was played by."""


class PadRound(Sent):
    title: str
    back: str | None
    """The address of the page that it belongs to, for one who may open that."""
    hands: int


class PadView(Sent):
    id: str
    version: int
    totals: list[int]
    players: list[str]
    seated: list[int]
    """Those who have not left, the way that the deal goes."""
    order: list[int]
    """The same, with those who have left."""
    rules: RulesJson
    club: str | None
    club_name: str | None
    members: list[str | None]
    """By player, the member for whom the hands count."""
    former: list[int]
    """The players whose member has left the club, or was removed."""
    dealer: int
    """Of the next hand, as are `sitting_out` and `stake`."""
    sitting_out: list[int]
    stake: int
    sitting_out_by_dealer: list[list[int]]
    bands: dict[str, list[int]]
    """The fewest and the most points in each."""
    most_doubles: int
    hands: list[PadHand]
    played: int
    ended: bool
    finished: bool
    """It has ended, or its round's hands are played."""
    round: PadRound | None
    cents: int | None
    settle_up: list[PadPayment] | None
    summary: str


def pad_view(pad: Pad, club: Club | None) -> PadView:
    owners = club.owners if club else {}
    members = {key: member.name for key, member in owners.items() if not member.visitor}
    former = {key for key in members if not owners[key].active}
    seated, round = pad.seating.seated, pad.round
    sitting_out = [
        sorted({*seated} - {*with_cards(dealer, seated)}) if dealer in seated else []
        for dealer in range(len(pad.players))
    ]
    payments = settle_up(pad.totals, pad.cents) if pad.cents else []
    return PadView(
        id=pad.id,
        version=pad.version,
        totals=pad.totals,
        players=pad.names,
        seated=list(seated),
        order=list(pad.seating.order),
        rules=pad.rules.to_json(),
        club=None if round and not club else pad.club_id,
        club_name=club.name if club else None,
        members=[members.get(player.member_id or "") for player in pad.players],
        former=[chair for chair, player in enumerate(pad.players) if player.member_id in former],
        dealer=pad.dealer,
        sitting_out=sitting_out[pad.dealer],
        stake=pad.stake,
        sitting_out_by_dealer=sitting_out,
        bands=band_ends(pad.rules),
        most_doubles=most_doubles(pad.rules),
        hands=_hands(pad),
        played=pad.played,
        ended=pad.ended,
        finished=pad.finished,
        round=PadRound(title=round.title, back=round.back if club else None, hands=round.hands)
        if round
        else None,
        cents=pad.cents,
        settle_up=list(map(payment_view, payments)) if pad.cents else None,
        summary=_summary(pad, club, payments),
    )


def payment_view(payment: Payment) -> PadPayment:
    return {"from": payment.payer, "to": payment.payee, "cents": payment.cents}


def listed(pads: Iterable[Pad], now: float) -> list[ListedPad]:
    lately = now - OPEN_SECONDS
    return [
        ListedPad(
            pad.id,
            pad.names,
            pad.played,
            date_of(pad),
            not pad.finished and pad.written_at > lately,
            pad.round.title if pad.round else "",
        )
        for pad in pads
    ]


def date_of(pad: Pad) -> str:
    if pad.round:
        return pad.round.night
    return pad.hands[-1].night if pad.hands else night_of(pad.written_at)


def band_ends(rules: Rules) -> dict[str, list[int]]:
    return {band: [points[0], points[-1]] for band, points in bands(rules).items()}


def _hands(pad: Pad) -> list[PadHand]:
    earlier = list(accumulate((hand.played for hand in pad.hands), initial=0))
    return [_hand(at + 1, earlier[at], one, pad.names) for at, one in enumerate(pad.scored)]


def _hand(number: int, earlier: int, scored: Scored, names: Sequence[str]) -> PadHand:
    result = scored.hand.outcome
    # Amounts have none of a hand's facts, just as a hand that was thrown in has none.
    outcome = result if isinstance(result, Outcome) else Outcome(kind="thrown-in")
    return PadHand(
        id=scored.hand.id,
        number=number,
        earlier=earlier,
        kind=result.kind,
        dealer=scored.hand.dealer,
        seated=list(scored.hand.seated),
        sitting_out=scored.sitting_out,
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
        note=result.note if isinstance(result, Amounts) else "",
        hands=scored.hand.played,
        story=_story(scored, names),
        written_on=scored.hand.written_on,
        entered_at=scored.hand.entered_at,
        rules=scored.hand.rules.to_json(),
    )


def _story(scored: Scored, names: Sequence[str]) -> str:
    deed, steps = deed_of(scored, names), "; ".join(in_steps(scored.multipliers))
    return f"{deed}: {steps}" if steps else deed


def deed_of(scored: Scored, names: Sequence[str]) -> str:
    """What happened, without what multiplied it."""
    outcome = scored.hand.outcome
    if isinstance(outcome, Amounts):
        if outcome.hands > 1:
            return f"{outcome.note or 'Totals'}: {counted(outcome.hands, 'hand')}"
        return outcome.note or "Another result"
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
    return f"{name} {deed}"


def _summary(pad: Pad, club: Club | None, payments: Sequence[Payment]) -> str:
    names, left = pad.names, pad.seating.left
    totals = {
        chair: total
        for chair, total in enumerate(pad.totals)
        if chair not in left or pad.was_at_a_hand(chair)
    }
    lines = [f"Sheepshead at {club.name}" if club else "Sheepshead"]
    lines += [pad.round.title] if pad.round else []
    lines.append(f"{long_date(date_of(pad))}: {counted(pad.played, 'hand')}")
    for chair in sorted(totals, key=lambda chair: -totals[chair]):
        place = 1 + sum(total > totals[chair] for total in totals.values())
        lines.append(f"{place}. {names[chair]} {signed(totals[chair])}")
    if pad.cents and payments:
        lines.append(f"At {dollars(pad.cents)} a point:")
        lines += [
            f"{names[who]} pays {names[whom]} {dollars(owed)}" for who, whom, owed in payments
        ]
    return "\n".join(lines)
