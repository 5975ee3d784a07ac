"""Seats bots against each other. It holds whole deals, so it stands above `bots`."""
