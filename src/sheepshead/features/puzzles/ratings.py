"""Glicko-2, with each first try as a rating period of one game between a player and a puzzle."""

from typing import NamedTuple, Self

from glicko2.math import mu_to_rating, phi_to_rd, rating_to_mu, rd_to_phi, update_rating

PUZZLE_DEVIATION = 200.0
"""A new puzzle's rating is an informed guess."""


class Rating(NamedTuple):
    rating: float = 1500.0
    deviation: float = 250.0
    """Less than the usual 350, with which a first miss costs over 300 points."""
    volatility: float = 0.06

    def after(self, *games: tuple["Rating", bool]) -> Self:
        """The rating after these games, each given as an opponent and whether it was won."""
        opponents = [
            (rating_to_mu(other.rating), rd_to_phi(other.deviation), float(won))
            for other, won in games
        ]
        mu, phi, volatility = update_rating(
            rating_to_mu(self.rating), rd_to_phi(self.deviation), self.volatility, opponents
        )
        return type(self)(mu_to_rating(mu), phi_to_rd(phi), volatility)
