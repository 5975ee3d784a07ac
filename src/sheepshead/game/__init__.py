"""A table as a value, its commands and views, and the session that plays one. It has no database,
thread, clock or randomness of its own."""
