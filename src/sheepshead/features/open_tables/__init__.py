"""Tables that anyone may sit at: the list, finding a seat, blocks and bars."""
