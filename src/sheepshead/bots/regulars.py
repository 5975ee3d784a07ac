"""The regulars: the computer players who have a name, a face and a way of bidding."""

from typing import NamedTuple


class Style(NamedTuple):
    """How a regular's bids lean. The default is the neutral player's."""

    picks_light: bool = False


class Regular(NamedTuple):
    name: str
    line: str
    """One sentence for players, true at every level. It follows the name, and does not hold it."""
    style: Style = Style()


REGULARS = {
    regular.name: regular
    for regular in (
        Regular("Elmer", "Likes a hand with plenty of trump, however small."),
        Regular("Hilda", "Is careful, and picks only on a sound hand."),
        Regular("Otto", "Picks light, and likes to go alone."),
        Regular("Marge", "Likes to crack, and picks readily in the last seats."),
        Regular("Walt", "Bids by the book."),
        Regular("Irma", "Would rather have a partner than go alone."),
        Regular("Gus", "Likes to pick when he has the first lead."),
    )
}
"""By name, in the order of their usual chairs."""
