"""Any other result, such as a penalty, a moster or a paper sheet's totals."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict

from sheepshead.formats.figures import signed
from sheepshead.game.refusals import Illegal
from sheepshead.rules.variant import VARIANTS

MAX_AMOUNT = 9999
MAX_NOTE_LENGTH = 100


class Amounts(BaseModel):
    """It is stored, so its fields never change."""

    model_config = ConfigDict(frozen=True)

    kind: Literal["other"]
    scores: tuple[int, ...]
    """By player. Those who came later are left out."""
    note: str = ""
    hands: int = 0
    """How many deals it stands for. A penalty is none."""

    def check(self, sitting_out: Sequence[int], names: Sequence[str]) -> None:
        if largest := next((score for score in self.scores if abs(score) > MAX_AMOUNT), None):
            raise Illegal(f"An amount is at most {MAX_AMOUNT:,} either way, not {largest:,}.")
        if off := sum(self.scores):
            winners, losers = ("many", "few") if off > 0 else ("few", "many")
            raise Illegal(
                f"These add up to {signed(off)}, not zero. The winners have {abs(off)} too "
                f"{winners}, or the losers {abs(off)} too {losers}."
            )
        if not (any(self.scores) or self.hands or self.note):
            raise Illegal("Every amount is zero. Say who won and who lost.")
        for player in self._scorers() if self.hands else ():
            if player in sitting_out:
                raise Illegal(f"{names[player]} sat out, and so cannot have a score.")

    def hands_each(self, in_turn: Sequence[int]) -> dict[int, int]:
        """How many hands each person played, when these took turns, from the dealer's left.
        Anyone with a score played too, though it was their turn to sit out or they have left."""
        scorers = self._scorers()
        if not self.hands:
            return dict.fromkeys(scorers, 0)
        people = sorted(dict.fromkeys([*in_turn, *scorers]), key=lambda one: one not in scorers)
        each, extra = divmod(self.hands * min(len(people), max(VARIANTS)), len(people))
        hands = {one: max(each + (at < extra), one in scorers) for at, one in enumerate(people)}
        return {one: int(count) for one, count in hands.items() if count}

    def _scorers(self) -> list[int]:
        return [player for player, score in enumerate(self.scores) if score]
