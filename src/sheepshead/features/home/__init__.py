"""Home: what each player comes back to."""
