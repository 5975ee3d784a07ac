"""From a file of past scores to what was understood of it. It stores nothing: start at `read`."""
