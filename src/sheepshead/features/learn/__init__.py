"""Lessons, and How to play."""
