"""The front page, the table’s page, and starting a game."""
