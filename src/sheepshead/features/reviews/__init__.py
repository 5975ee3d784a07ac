"""Reviews of a hand, and opening records. The link is the hand, so nothing is stored."""
