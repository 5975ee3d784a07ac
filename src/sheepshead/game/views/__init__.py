"""What a player is sent about a table."""
