"""Players without accounts: who they are, and what they prefer."""
