"""What is kept: guests, each table's log, and finished hands."""
