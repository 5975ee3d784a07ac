"""Five deals a day that are the same for everyone, and par for them."""
