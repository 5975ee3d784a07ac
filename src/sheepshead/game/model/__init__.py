"""A table as a value: its state, its kinds, and the entries of its log."""
