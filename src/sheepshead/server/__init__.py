"""What every feature stands on: the database, workers, live tables, guests and the page."""
