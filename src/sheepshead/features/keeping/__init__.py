"""Keeping a guest's games: passkeys, short codes and the private link."""
