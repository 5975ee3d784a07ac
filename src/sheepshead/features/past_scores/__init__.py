"""A club's scores from before it came here, brought in from its spreadsheets."""
