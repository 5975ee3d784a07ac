"""Tables for several people, by invitation."""
