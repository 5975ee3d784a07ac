"""The routes of a score pad."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends
from pydantic import AfterValidator, Field

from sheepshead.features.clubs.club import ID
from sheepshead.features.pads.amounts import MAX_NOTE_LENGTH, Amounts
from sheepshead.features.pads.money import MAX_CENTS
from sheepshead.features.pads.outcome import Band, Outcome, Tricks
from sheepshead.features.pads.pad import MAX_HANDS
from sheepshead.features.pads.reports import Report, Waited
from sheepshead.features.pads.use_cases import PadUseCases, Writing
from sheepshead.features.pads.views import PadView
from sheepshead.game.refusals import Illegal
from sheepshead.game.wire import RulesJson
from sheepshead.rules.scoring import Ending
from sheepshead.server.bodies import Body, Seen
from sheepshead.server.callers import Anyone, Caller
from sheepshead.server.guests.profile import Name, one_line
from sheepshead.server.injection import use
from sheepshead.server.request_keys import Key

router = APIRouter(prefix="/api/pads")

Number = Annotated[int, Field(ge=-(10**6), le=10**6)]
Note = Annotated[str, AfterValidator(lambda text: one_line(text, "A note", MAX_NOTE_LENGTH))]


class NewPad(Body):
    players: list[Name]
    rules: RulesJson | None = None
    club: str | None = None
    id: str | None = Field(default=None, pattern=f"^{ID.pattern}$", description="Random.")


class PadSettings(Seen):
    players: list[Name] | None = None
    rules: RulesJson | None = None
    ended: bool | None = None
    cents: int | None = Field(default=None, ge=0, le=MAX_CENTS, description="0 or null for none.")


class PadPlayer(Seen):
    name: Name | None = None
    returns: Number | None = Field(default=None, description="A player who had left.")
    after: Number | None = Field(default=None, description="On whose left they sit.")
    leaves: Number | None = None
    strikes: Number | None = Field(default=None, description="The last to come, by mistake.")


class NewHand(Seen):
    picker: Number | None = None
    partner: Number | None = None
    points: Number | None = None
    band: Band | None = Field(default=None, description="In place of `points`.")
    tricks: Tricks | None = None
    doubles: Number | None = None
    leaster: Number | None = Field(default=None, description="Its winner, or null for a tie.")
    schwanzer: Number | None = Field(default=None, description="The player who pays.")
    passed: bool = Field(default=False, description="The hand was thrown in for a doubler.")
    scores: list[Number] | None = Field(default=None, description="Any other result, by player.")
    note: Note | None = None
    hands: int | None = Field(default=None, ge=0, le=MAX_HANDS, description="That it stands for.")
    dealer: Number | None = None
    seated: list[Number] | None = Field(default=None, description="Who was at the table, in order.")
    sitting_out: list[Number] | None = None
    stake: Literal[1, 2, 4, 8] | None = None
    rules: RulesJson | None = Field(default=None, description="Those that it was played by.")

    def report(self) -> Report:
        outcome = self._outcome() if self.scores is None else self._amounts(self.scores)
        seated = None if self.seated is None else tuple(self.seated)
        out = None if self.sitting_out is None else tuple(sorted(set(self.sitting_out)))
        return Report(outcome, self.dealer, self.stake, self.rules, seated, out)

    def _amounts(self, scores: list[int]) -> Amounts:
        facts = (self.picker, self.partner, self.points, self.band, self.tricks, self.stake)
        has_more = any(fact is not None for fact in (*facts, self.leaster, self.schwanzer))
        if has_more or self.passed or self.doubles:
            raise Illegal(
                '"scores" are written as they are. Leave out who picked, and any doubles.'
            )
        note, hands = self.note or "", self.hands or 0
        return Amounts(kind="other", scores=tuple(scores), note=note, hands=hands)

    def _outcome(self) -> Outcome:
        if self.note or self.hands not in (None, 1):
            raise Illegal('"note" and "hands" go with "scores".')
        named: dict[Ending, int | None] = {
            "picked": self.picker,
            "leaster": self.leaster,
            "schwanzer": self.schwanzer,
        }
        kinds = [kind for kind in named if named[kind] is not None]
        if self.passed:
            kinds.append("thrown-in")
        if not kinds and "leaster" in self.model_fields_set:
            kinds.append("leaster")
        if len(kinds) != 1:
            raise Illegal(
                'A hand has just one of "picker", "leaster", "schwanzer", "passed" and "scores".'
            )
        facts = self.model_dump(include={"partner", "points", "band", "tricks"})
        return Outcome(
            kind=kinds[0], player=named.get(kinds[0]), doubles=self.doubles or 0, **facts
        )


class AddedHand(NewHand):
    id: str | None = Field(default=None, pattern=r"^[!-~]{1,64}$", description="Of your choice.")
    entered_at: float | None = Field(default=None, ge=0, le=10**11, description="Unix time.")
    before: Number | None = Field(default=None, description="The hand that it goes before.")


async def _writing(pad_id: str, asker: Anyone, key: Key) -> Writing:
    return Writing(pad_id, asker, key)


OnThePad = Annotated[Writing, Depends(_writing)]
UsePads = Annotated[PadUseCases, use(PadUseCases)]


@router.post("", status_code=201)
def start_a_pad(body: NewPad, pads: UsePads, asker: Anyone, key: Key) -> PadView:
    """With no `rules`, it has its club's, or the standard ones. If a pad has this `id`
    already, that one is given as it is."""
    return pads.start(asker, key, body.players, body.rules, body.club, body.id)


@router.get("/{pad_id}")
def look_at_a_pad(pad_id: str, pads: UsePads, caller: Caller) -> PadView:
    return pads.view(pad_id, caller)


@router.post("/{pad_id}/hands")
def add_a_hand(body: AddedHand, pads: UsePads, writing: OnThePad) -> PadView:
    """The same hand sent again with the same `id`, or with none and the same version, is not
    added twice."""
    waited = Waited(body.id, body.entered_at, body.before)
    return pads.add_hand(writing, body.version, body.report(), waited)


@router.post("/{pad_id}/hands/{number}")
def correct_a_hand(number: int, body: NewHand, pads: UsePads, writing: OnThePad) -> PadView:
    return pads.correct_hand(writing, body.version, number, body.report())


@router.post("/{pad_id}/hands/{number}/remove")
def remove_a_hand(number: int, body: Seen, pads: UsePads, writing: OnThePad) -> PadView:
    return pads.remove_hand(writing, body.version, number)


@router.post("/{pad_id}/players")
def change_who_plays(body: PadPlayer, pads: UsePads, writing: OnThePad) -> PadView:
    """Seats someone, or takes them out of later hands. Every total stays."""
    match body.name, body.returns, body.leaves, body.strikes:
        case str(name), None, None, None:
            return pads.seat(writing, body.version, name, body.after)
        case None, int(player), None, None:
            return pads.seat_again(writing, body.version, player, body.after)
        case None, None, int(player), None:
            return pads.unseat(writing, body.version, player)
        case None, None, None, int(player):
            return pads.strike(writing, body.version, player)
    raise Illegal('Give just one of "name", "returns", "leaves" and "strikes".')


@router.post("/{pad_id}/settings")
def change_a_pad(body: PadSettings, pads: UsePads, writing: OnThePad) -> PadView:
    """Corrects the names, sets the rules from the next hand or the worth of a point, or ends the
    night."""
    cents = (body.cents or 0) if "cents" in body.model_fields_set else None
    return pads.configure(writing, body.version, body.players, body.rules, body.ended, cents)
