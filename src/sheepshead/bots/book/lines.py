"""The book's lines, each as a player would be told it, and what it takes to leave them."""

from collections.abc import Sequence
from enum import Enum
from typing import Generic, NamedTuple, TypeVar

FIRM, ARGUABLE = 0.35, 0.1
"""The game points that a choice outside the book must gain: one that makes a table groan, and one
that good players differ on."""
TAUGHT_SHARE = 0.2
"""Of those margins, the share that the network is trained to count by itself."""


class Line(Enum):
    JUDGEMENT = "Use your judgement."
    PICK = "Pick a good hand."
    PASS = "Pass a weak hand."
    BURY_FAIL = "Bury fail, and keep your trump and a partner."
    TAKE_A_PARTNER = "Take a partner, unless your hand is very strong."
    LEAD_TRUMP = "On the picking side, lead trump, but not an Ace or Ten that can be beaten."
    DRAW_THE_LAST_TRUMP = "Draw the last trump before you lead fail."
    LEAD_THE_CALLED_SUIT = "As a defender, lead the called suit, and risk few points on it."
    LEAD_FAIL = "As a defender, lead fail, but not an Ace or Ten that is likely to be lost."
    LEAD_SAFELY = "Lead so as to risk few points, and do not draw a teammate’s trump for nothing."
    WIN_THE_HAND = "When this trick can win the hand, win it, with the card you can best spare."
    SCHMEAR = (
        "When a teammate seems to have the trick, schmear any points that you can spare, "
        "and spend a good trump only to make it safe."
    )
    TRUMP_THE_CALL = "As a defender, trump the called suit, with an Ace or Ten if you can."
    TAKE_IT = (
        "Take a trick that has points in it. Use an Ace or Ten if you have one that is safe, "
        "or else the lowest card that is likely to hold."
    )
    THROW_OFF = "On a trick that looks lost, throw the card that you can best spare."
    DUCK = "In a leaster, take one cheap trick, and then stay under."
    RISK_LITTLE = (
        "While a trick is in doubt, make a real try for it or throw off. "
        "Stake an Ace or Ten only at fair odds."
    )


Choice = TypeVar("Choice")


class Advice(NamedTuple, Generic[Choice]):
    line: Line
    allowed: Sequence[Choice]
    """The choices that keep to it. Never empty."""
    arguable: Sequence[Choice] = ()

    def allows(self, choice: Choice) -> bool:
        return choice in self.allowed

    def margin(self, choice: Choice) -> float:
        """The game points that it must gain."""
        if choice in self.allowed:
            return 0.0
        return ARGUABLE if choice in self.arguable else FIRM
