"""The regulars: the computer players who have a name, a face and a way of bidding."""

from typing import NamedTuple

from sheepshead.bots.styles import Style


class Regular(NamedTuple):
    name: str
    line: str
    """One sentence for players, true at every level. It follows the name, and does not hold it."""
    style: Style


REGULARS = {
    regular.name: regular
    for regular in (
        Regular(
            "Elmer",
            "Likes a hand with plenty of trump, however small.",
            Style(stretches="for length"),
        ),
        Regular(
            "Hilda",
            "Is careful, and passes a thin hand in an early seat.",
            Style(is_careful=True, crack_margin=0.4),
        ),
        Regular(
            "Otto",
            "Picks light, and likes to go alone.",
            Style(stretches="anywhere", picks_light=True, alone_from=8.3),
        ),
        Regular(
            "Marge",
            "Picks readily in the last seats, and loves to crack where that is allowed.",
            Style(stretches="late", crack_margin=-0.4),
        ),
        Regular("Walt", "Bids by the book.", Style()),
        Regular("Irma", "Would rather have a partner than go alone.", Style(partner_below=9.6)),
        Regular("Gus", "Likes to pick when he has the first lead.", Style(stretches="on the lead")),
    )
}
"""By name, in the order of their usual chairs."""
