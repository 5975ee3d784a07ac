"""Running the bots for a server: worker processes, and how much they may search."""
