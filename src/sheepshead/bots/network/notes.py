"""What the table has seen a seat do, as the bits of `BatchState.notes`. The lowest four are the
suits that it has not followed. To feed is to give an Ace or Ten, and to starve, no points.
"""

(LED_TRUMP, LED_CALLED, LED_FAIL, FED_PICKER, FED_OTHER, STARVED_PICKER, BEAT_PICKER) = (
    1 << bit for bit in range(4, 11)
)
NOT_PARTNER, CRACKED, HAS_TRICK = (1 << bit for bit in range(11, 14))
NOTE_BITS = 14
