"""The routes of a score pad."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field

from sheepshead.features.clubs.club import NoSuchClub
from sheepshead.features.pads.outcome import Band, Outcome, Tricks
from sheepshead.features.pads.pad import Pad, players_called, rules_for
from sheepshead.features.pads.service import Entry, Pads, Report
from sheepshead.features.pads.views import PadView, pad_view
from sheepshead.game.refusals import Illegal
from sheepshead.game.wire import RulesJson
from sheepshead.rules.scoring import Ending
from sheepshead.server.bodies import Body, Seen
from sheepshead.server.context import Caller, Key, Running, enrol
from sheepshead.server.guests.profile import Name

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


_Write = Callable[[Callable[[str], None]], Awaitable[PadView]]


async def _writer(
    pad_id: str, request: Request, response: Response, services: Running, caller: Caller, key: Key
) -> _Write:
    async def write(work: Callable[[str], None]) -> PadView:
        if caller is None:
            # Tried first, so that someone who is turned away is not made a guest.
            await asyncio.to_thread(Pads(services.database).open, pad_id, caller)
        guest_id = caller or await enrol(request, response, services)

        def write_and_read() -> PadView:
            services.once(guest_id, key, lambda: work(guest_id))
            return pad_view(*Pads(services.database).open(pad_id, guest_id))

        return await asyncio.to_thread(write_and_read)

    return write


Write = Annotated[_Write, Depends(_writer)]


@router.post("", status_code=201)
async def start_a_pad(
    body: NewPad, request: Request, response: Response, services: Running, caller: Caller, key: Key
) -> PadView:
    """With no `rules`, it has its club's, or the standard ones."""
    rules_for(len(players_called(body.players)), body.rules or {})
    if body.club is not None and caller is None:
        raise NoSuchClub
    guest_id = caller or await enrol(request, response, services)

    def start() -> str:
        services.limits.clubs.spend(guest_id)
        return Pads(services.database).create(guest_id, body.players, body.rules, body.club).pad.id

    pad_id = await asyncio.to_thread(services.once, guest_id, key, start)
    return await asyncio.to_thread(look_at_a_pad, pad_id, services, guest_id)


@router.get("/{pad_id}")
def look_at_a_pad(pad_id: str, services: Running, caller: Caller) -> PadView:
    return pad_view(*Pads(services.database).open(pad_id, caller))


@router.post("/{pad_id}/hands")
async def add_a_hand(pad_id: str, body: AddedHand, services: Running, write: Write) -> PadView:
    """The same hand sent again with the same `id`, or with none and the same version, is not
    added twice."""
    report, entry = body.report(), Entry(body.id, body.entered_at, body.before)
    return await write(
        lambda guest: Pads(services.database).add(pad_id, guest, body.version, report, entry)
    )


@router.post("/{pad_id}/hands/{number}")
async def correct_a_hand(
    pad_id: str, number: int, body: NewHand, services: Running, write: Write
) -> PadView:
    report = body.report()
    return await write(
        lambda guest: Pads(services.database).correct(pad_id, guest, body.version, number, report)
    )


@router.post("/{pad_id}/hands/{number}/remove")
async def remove_a_hand(
    pad_id: str, number: int, body: Seen, services: Running, write: Write
) -> PadView:
    def removing(pad: Pad) -> Pad:
        return pad.replacing(number)

    return await write(
        lambda guest: Pads(services.database).change(pad_id, guest, body.version, removing)
    )


@router.post("/{pad_id}/settings")
async def change_a_pad(pad_id: str, body: PadSettings, services: Running, write: Write) -> PadView:
    """Corrects the names, sets the rules from the next hand, or ends the night."""

    def configured(pad: Pad) -> Pad:
        if body.players is not None:
            pad = pad.renamed(body.players)
        if body.rules is not None:
            pad = replace(pad, rules=rules_for(len(pad.players), body.rules))
        return pad if body.ended is None else replace(pad, ended=body.ended)

    return await write(
        lambda guest: Pads(services.database).change(pad_id, guest, body.version, configured)
    )
