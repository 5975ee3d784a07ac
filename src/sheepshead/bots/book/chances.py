"""The rough odds that a regular can reckon at the table."""

from sheepshead.bots.book.situation import Player, Situation
from sheepshead.rules.cards import SUIT, Card, Suit
from sheepshead.rules.contract import cards_that_take

_PICKERS_SHARE_OF_TRUMP, _PICKERS_SHARE_OF_FAIL = 3.0, 0.5
"""Against 1 for any other seat."""
_BURYS_SHARE_OF_FAIL = 0.6


def chance_if(at: Situation, card: Card | None) -> float:
    """That this side takes the trick, if everyone still to play tries to. The card goes ahead, and
    None stands for any that does not."""
    contract, best = at.contract, card or at.best
    assert best
    led = at.led or contract.suit_of(best)
    ours_so_far = 1.0 if card else _chance_of_teammate(at, at.winning)
    takers = cards_that_take(contract, best, led)
    higher = [other for other in at.out if other in takers]
    if not higher or not at.to_come:
        return ours_so_far

    shares = zip(at.behind, _shares(at, led), _shares(at, "trump"), strict=False)
    seats = [_Rival(at, led, *each) for each in shares]
    ours, undecided = 0.0, 1.0
    for other in higher:
        if other == contract.called and led == at.called_suit:
            return ours + undecided * (at.role != "defender")
        plays = [seat.plays(other) for seat in seats]
        share = undecided / max(1.0, sum(plays))
        for seat, chance in zip(seats, plays, strict=True):
            ours += share * chance * seat.is_teammate
            undecided -= share * chance
    return ours + undecided * ours_so_far


class _Rival:
    """A seat that is still to play."""

    def __init__(
        self, at: Situation, led: Suit, player: Player, of_led: float, of_trump: float
    ) -> None:
        self.is_teammate = _chance_of_teammate(at, player.side)
        self._of_led, self._of_trump = of_led, of_trump
        self._can_trump = 1.0 if led == "trump" else (1 - self._of_led) ** at.out_in(led)
        if led == at.called_suit:
            # The picker and the partner must follow, each with one of the cards that are out.
            placed = 2 if at.role == "defender" else 1
            is_void = (1 - self._of_led) ** max(0, at.out_in(led) - placed)
            defends = self.is_teammate if at.role == "defender" else 1 - self.is_teammate
            self._can_trump, self.is_teammate = defends * is_void, float(at.role == "defender")

    def plays(self, card: Card) -> float:
        """The chance that this is its best card, given that it has none of those asked about
        before. They must come from the highest down."""
        if SUIT[card] != "trump":
            return self._of_led
        chance = self._can_trump * self._of_trump
        self._can_trump = (self._can_trump - chance) / max(1 - chance, 1e-9)
        return chance


def _shares(at: Situation, suit: Suit) -> list[float]:
    """For each of the others, the chance that it holds any one card of the suit."""
    pickers = _PICKERS_SHARE_OF_TRUMP if suit == "trump" else _PICKERS_SHARE_OF_FAIL
    weights = [(pickers if p.is_picker else 1.0) * (suit not in p.voids) for p in at.others]
    total = sum(weights) + _BURYS_SHARE_OF_FAIL * (suit != "trump" and at.role != "picker")
    return [weight and weight / total for weight in weights]


def _chance_of_teammate(at: Situation, side: str) -> float:
    if side != "unknown":
        return float(side == "ours")
    is_partner = 1 / sum(each.side == "unknown" for each in at.others)
    return 1 - is_partner if at.role == "defender" else is_partner
