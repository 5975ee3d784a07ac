"""The set phrases of table talk. Logs hold their keys, so one may be added but never taken away."""

from typing import Literal, TypeAlias

Phrase: TypeAlias = Literal[
    "hello",
    "welcome",
    "glad",
    "luck",
    "time",
    "slow",
    "learning",
    "moment",
    "back",
    "last",
    "bye",
    "played",
    "thanks",
    "partner",
    "close",
    "ouch",
    "sorry",
    "fine",
    "game",
    "again",
    "company",
]
_AT_ANY_TIME: dict[Phrase, str] = {
    "hello": "Hello!",
    "welcome": "Welcome! Pull up a chair",
    "glad": "Glad to be here",
    "luck": "Good luck, all!",
    "time": "Take your time",
    "slow": "Thanks for waiting",
    "learning": "I’m still learning",
    "moment": "Back in a moment",
    "back": "I’m back",
    "last": "Last hand for me",
    "bye": "Take care, all!",
}
BETWEEN_HANDS_ONLY: dict[Phrase, str] = {
    "played": "Well played!",
    "thanks": "Thanks!",
    "partner": "Nice work, partner!",
    "close": "That was close!",
    "ouch": "Ouch!",
    "sorry": "Sorry about that",
    "fine": "It happens to us all",
    "game": "Good game!",
    "again": "Shall we play another?",
    "company": "I enjoyed your company",
}
"""Said in a hand, these could tell whose side the speaker is on."""
PHRASES = _AT_ANY_TIME | BETWEEN_HANDS_ONLY
