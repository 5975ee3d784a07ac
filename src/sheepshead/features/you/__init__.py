"""You: the way to a player’s statistics, settings and data."""
