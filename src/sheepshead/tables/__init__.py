"""Games in progress: a log of entries, and what each seat is shown of it."""
