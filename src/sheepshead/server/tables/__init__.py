"""Loading and storing tables, and moving them on when nobody asks."""
