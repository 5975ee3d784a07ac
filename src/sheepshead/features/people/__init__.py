"""People: a player’s tables of friends, clubs and score pads, in one place."""
