"""The table’s page, the first visit, and starting a game."""
