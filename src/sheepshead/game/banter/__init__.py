"""What the regulars say now and then. It follows from what the whole table has seen."""
