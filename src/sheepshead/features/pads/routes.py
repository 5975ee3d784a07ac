"""The routes of a score pad."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends
from pydantic import Field

from sheepshead.features.pads.outcome import Band, Outcome, Tricks
from sheepshead.features.pads.reports import Report, Waited
from sheepshead.features.pads.use_cases import PadUseCases, Writing
from sheepshead.features.pads.views import PadView
from sheepshead.game.refusals import Illegal
from sheepshead.game.wire import RulesJson
from sheepshead.rules.scoring import Ending
from sheepshead.server.bodies import Body, Seen
from sheepshead.server.callers import Anyone, Caller
from sheepshead.server.guests.profile import Name
from sheepshead.server.injection import use
from sheepshead.server.request_keys import Key

router = APIRouter(prefix="/api/pads")

Number = Annotated[int, Field(ge=-(10**6), le=10**6)]


class NewPad(Body):
    players: list[Name]
    rules: RulesJson | None = None
    club: str | None = None


class PadSettings(Seen):
    players: list[Name] | None = None
    rules: RulesJson | None = None
    ended: bool | None = None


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
    dealer: Number | None = None
    stake: Literal[1, 2, 4, 8] | None = None
    rules: RulesJson | None = Field(default=None, description="Those that it was played by.")

    def report(self) -> Report:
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
            raise Illegal('A hand has just one of "picker", "leaster", "schwanzer" and "passed".')
        facts = self.model_dump(include={"partner", "points", "band", "tricks"})
        outcome = Outcome(
            kind=kinds[0], player=named.get(kinds[0]), doubles=self.doubles or 0, **facts
        )
        return Report(outcome, self.dealer, self.stake, self.rules)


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
    """With no `rules`, it has its club's, or the standard ones."""
    return pads.start(asker, key, body.players, body.rules, body.club)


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


@router.post("/{pad_id}/settings")
def change_a_pad(body: PadSettings, pads: UsePads, writing: OnThePad) -> PadView:
    """Corrects the names, sets the rules from the next hand, or ends the night."""
    return pads.configure(writing, body.version, body.players, body.rules, body.ended)
