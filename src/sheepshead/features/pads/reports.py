"""What someone at the table sends about a hand, and what is written for it."""

from collections.abc import Mapping
from typing import NamedTuple

from sheepshead.features.clubs.standings import night_of
from sheepshead.features.pads.amounts import Amounts
from sheepshead.features.pads.outcome import Outcome
from sheepshead.features.pads.pad import Pad, resized, rules_for
from sheepshead.features.pads.seating import FEWEST_SEATED, seats_for
from sheepshead.features.pads.written import Written, check_seated
from sheepshead.game.refusals import Illegal
from sheepshead.rules.errors import number

LONGEST_WAIT_SECONDS = 30 * 24 * 60 * 60


class Waited(NamedTuple):
    """What a phone says of a new hand that may have waited."""

    id: str | None = None
    at: float | None = None
    before: int | None = None

    def played_at(self, now: float) -> float:
        """When it was entered, unless the phone's clock cannot be right."""
        return self.at if self.at and now - LONGEST_WAIT_SECONDS < self.at < now else now


class Report(NamedTuple):
    outcome: Outcome | Amounts
    dealer: int | None = None
    stake: int | None = None
    rules: Mapping[str, object] | None = None
    seated: tuple[int, ...] | None = None
    sitting_out: tuple[int, ...] | None = None

    def is_of(self, hand: Written) -> bool:
        """Whether it could be a second report of that hand."""
        if isinstance(hand.outcome, Outcome) and isinstance(self.outcome, Outcome):
            return hand.outcome.agrees_with(self.outcome, hand.rules)
        return hand.outcome == self.outcome

    def added_to(self, pad: Pad, waited: Waited, season: int, now: float) -> Pad:
        """A hand that goes before another has that one's table, night and season."""
        later = None if waited.before is None else pad.hand(waited.before)
        seated = self._seated_at(pad, otherwise=later.seated if later else pad.seating.seated)
        tonight = pad.round.night if pad.round else night_of(waited.played_at(now))
        expected = Written(
            outcome=self.outcome,
            dealer=pad.dealer_of(waited.before or len(pad.hands) + 1, seated),
            seated=seated,
            rules=pad.rules,
            written_on=pad.version,
            night=later.night if later else tonight,
            season=later.season if later else season,
            given_id=waited.id,
            entered_at=now if waited.at is None else waited.at,
        )
        return pad.adding(self._over(expected), waited.before)

    def correcting(self, pad: Pad, place: int) -> Pad:
        """The hand keeps its night, its season, and whatever this leaves out."""
        hand = pad.hand(place)
        seated = self._seated_at(pad, otherwise=hand.seated)
        if seated != hand.seated:
            dealer = pad.seating.first_from(hand.dealer, seated)
            hand = hand.model_copy(update={"dealer": dealer, "sitting_out": None})
        return pad.replacing(place, self._over(hand))

    def _seated_at(self, pad: Pad, otherwise: tuple[int, ...]) -> tuple[int, ...]:
        if self.seated is not None:
            check_seated(self.seated, len(pad.players))
        if isinstance(self.outcome, Amounts):
            # A phone that says who was seated may not know of those who came since.
            fewest = len(pad.players) if self.seated is None else max(self.seated) + 1
            if not fewest <= len(self.outcome.scores) <= len(pad.players):
                raise Illegal(
                    f"Give {number(len(pad.players))} amounts, one for each name on the pad, "
                    f"not {number(len(self.outcome.scores))}."
                )
        return self.seated or otherwise

    def _over(self, hand: Written) -> Written:
        """The hand with all that this says, under the rules for as many as had cards."""
        given = {name: value for name, value in self._asdict().items() if value is not None}
        hand = hand.model_copy(update={**given, "rules": hand.rules})
        playing = max(FEWEST_SEATED, len({*hand.seated} - {*(hand.sitting_out or ())}))
        rules = hand.rules
        if self.rules is not None:
            are_for_the_hand = self.rules.get("seats") == seats_for(playing)
            rules = rules_for(playing if are_for_the_hand else len(hand.seated), self.rules)
        return hand.model_copy(update={"rules": resized(rules, playing)})
