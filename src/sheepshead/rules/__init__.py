"""The rules of the game: standard library only, with no I/O, clock or global randomness."""
