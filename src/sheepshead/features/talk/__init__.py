"""What people say at a table, whom they have muted, and the address of their call."""
