"""Hints, grades, overviews and lessons. Hints and grades are made from one seat's view alone."""
