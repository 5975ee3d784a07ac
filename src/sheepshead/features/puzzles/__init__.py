"""Positions with one clearly best answer, and the ratings of those who try them."""
