"""The page that says what this server keeps, for how long, and how to erase it."""
