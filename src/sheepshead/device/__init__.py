"""A solo game on the player's own device: text goes in, and text comes out. The browser stores the
log, and passes in the clock and the randomness."""
