"""A hand as a device sends it, and the log's entries that the server makes of it.

Only the cards, the moves, the settings and the word that help was taken come from the device. Who
played, the scores, the totals and the winner are worked out here."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from sheepshead.bots.levels import Level
from sheepshead.formats.records import replay
from sheepshead.game.commands.dealing import seated_alone
from sheepshead.game.model.chairs import Chairs, all_chairs, chairs_for
from sheepshead.game.model.entries import Acted, Dealt, Discarded, Hinted
from sheepshead.game.model.kinds import DEVICE
from sheepshead.game.model.steps import Step, first_steps, step_from
from sheepshead.game.model.table import Table
from sheepshead.game.wire import LengthField
from sheepshead.rules.errors import MalformedInput
from sheepshead.rules.game import MAX_LENGTH, Length, next_stake
from sheepshead.rules.hand import Hand

FORMAT = 1
"""Devices keep hands through upgrades, so every earlier format must stay readable."""
MAX_NUMBER = 1_000_000
_NEVER_REACHED = Length("hands", MAX_LENGTH)


class TooNew(Exception):
    """A later release wrote the hand, and a later server will read it."""


class _Notes(BaseModel):
    model_config = ConfigDict(strict=True, extra="allow")

    assisted: bool
    chairs: list[int] | None = None


class _Fields(BaseModel):
    model_config = ConfigDict(strict=True)

    format: int = Field(ge=1)
    id: str = Field(pattern=r"^[0-9a-f]{20}$")
    number: int = Field(ge=1, le=MAX_NUMBER)
    record: _Notes
    players: int
    bots: Level
    length: LengthField
    finished_at: float


@dataclass(frozen=True)
class SentHand:
    """The player has the first chair."""

    game: str
    number: int
    dealt: Hand
    played: Hand
    chairs: Chairs
    bots: Level
    length: Length
    assisted: bool
    finished_at: float
    """By the device's clock."""

    @classmethod
    def read(cls, sent: Any) -> "SentHand":
        """Replays it. Raises `MalformedInput`, `IllegalAction` or `TooNew`."""
        if not isinstance(sent, dict):
            raise MalformedInput("A hand is a JSON object.")
        if type(sent.get("format")) is int and sent["format"] > FORMAT:
            raise TooNew(f"This server reads hands up to format {FORMAT}. It needs an upgrade.")
        try:
            fields = _Fields.model_validate(sent)
        except ValidationError as error:
            fault = error.errors()[0]
            field = ".".join(map(str, fault["loc"]))
            raise MalformedInput(f'"{field}" is not right: {fault["msg"]}.') from None
        states = list(replay({**sent["record"], "proof": None}))
        if not states[-1].over:
            raise MalformedInput("The hand was not played to its end.")
        return cls(
            game=fields.id,
            number=fields.number,
            dealt=states[0],
            played=states[-1],
            chairs=_chairs_of(fields, states[0]),
            bots=fields.bots,
            length=fields.length,
            assisted=fields.record.assisted,
            finished_at=fields.finished_at,
        )

    def beginning_a_game(self, table_id: str, guest_id: str, at: float) -> list[Step]:
        self._require_stake(1)
        first = first_steps(table_id, [self._deal(guest_id, self.length)], guest_id, at)
        return self._played_out(first[0])

    def following(self, table: Table, guest_id: str, at: float) -> list[Step]:
        """As the next hand of the game at this table."""
        assert table.result
        self._require_stake(next_stake(table.hand.stake, table.result))
        if self.chairs.total != table.chairs.total:
            raise MalformedInput(f"Its game is for {table.chairs.total} players.")
        so_far = {
            "number": table.number + 1,
            "totals": tuple(table.totals),
            "hands_played": table.hands_played,
        }
        deal = self._deal(guest_id, table.length).model_copy(update=so_far)
        return self._played_out(step_from(table, deal, guest_id, at))

    def by_itself(self, table_id: str, guest_id: str, at: float) -> list[Step]:
        """As a hand that counts, of a game that cannot be added up."""
        first = first_steps(table_id, [self._deal(guest_id, _NEVER_REACHED)], guest_id, at)
        return self._played_out(first[0])

    def _require_stake(self, stake: int) -> None:
        if self.dealt.stake != stake:
            raise MalformedInput(f"Its stake is {self.dealt.stake}, where {stake} was due.")

    def _deal(self, guest_id: str, length: Length) -> Dealt:
        return Dealt(
            kind=DEVICE,
            record=self.dealt,
            chairs=self.chairs.by_seat if self.chairs.sitting_out else None,
            number=1,
            length=length,
            bots=self.bots,
            players=seated_alone(guest_id, self.chairs.total),
        )

    def _played_out(self, deal: Step) -> list[Step]:
        """It ends discarded, since only the device may play on."""
        steps, players = [deal], deal.table.players
        if self.assisted:
            steps.append(step_from(deal.table, Hinted(), deal.actor, deal.at))
        for seat, action in self.played.history:
            chair = self.chairs.by_seat[seat]
            acted = Acted(seat=chair, action=action)
            steps.append(step_from(steps[-1].table, acted, players[chair], deal.at))
        return [*steps, step_from(steps[-1].table, Discarded(), None, deal.at)]


def _chairs_of(fields: _Fields, hand: Hand) -> Chairs:
    seats, total = hand.rules.seats, fields.players
    if total == seats:
        return Chairs.all_in(seats)
    for dealer in all_chairs(chairs_for(hand.rules, total)):
        chairs = Chairs.dealt_by(dealer, total, seats)
        if list(chairs.by_seat) == fields.record.chairs:
            return chairs
    raise MalformedInput(f'"chairs" does not seat {seats} of {total} players in their order.')
