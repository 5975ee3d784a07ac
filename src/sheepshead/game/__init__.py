"""A table as a value, its commands and its views. It has no database, thread or clock."""
