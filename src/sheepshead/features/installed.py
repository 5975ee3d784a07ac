"""The features that a server has. Importing this also declares all their tables."""

from importlib import import_module

from sheepshead.server.feature import Feature

# Each comes after those that it builds on.
_FOLDERS = (
    "clubs",
    "pads",
    "card_nights",
    "past_scores",
    "open_tables",
    "talk",
    "friends",
    "solo",
    "learn",
    "reviews",
    "daily",
    "puzzles",
    "history",
    "offline",
    "paste",
    "privacy",
    "keeping",
    "people",
    "you",
    "home",
)

FEATURES: list[Feature] = [
    import_module(f"sheepshead.features.{folder}.feature").FEATURE for folder in _FOLDERS
]
