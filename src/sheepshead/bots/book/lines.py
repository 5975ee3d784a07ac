"""The book's lines, each as a player would be told it."""

from enum import Enum


class Line(Enum):
    JUDGEMENT = "Use your judgement."
    PICK = "Pick a good hand."
    PASS = "Pass a weak hand."
    BURY_FAIL = "Bury fail, and keep your trump and a partner."
    TAKE_A_PARTNER = "Take a partner, unless your hand is very strong."
    LEAD_TRUMP = "On the picking side, lead trump, but not an Ace or Ten that can be beaten."
    LEAD_THE_CALLED_SUIT = "As a defender, lead the called suit, and risk few points on it."
    LEAD_FAIL = "As a defender, lead fail, but not an Ace or Ten that is likely to be lost."
    LEAD_SAFELY = "Do not lead an Ace or Ten that is likely to be lost."
    WIN_THE_HAND = "When a card is sure to win the hand, play it."
    SCHMEAR = "On a teammate's safe trick, schmear the points that you can best spare."
    TRUMP_THE_CALL = "As a defender, trump the called suit."
    TAKE_IT = "Take a trick that has points in it, and spend no more than you need."
    THROW_OFF = "On the other side's trick, throw your cheapest card."
    RISK_LITTLE = "While a trick is in doubt, risk few points and waste no high trump."
