"""How much a file of past scores may hold. Ten years of daily play at four tables fits."""

MAX_BYTES = 5_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_SHEETS = 1_000
MAX_ROWS = 200_000
MAX_COLUMNS = 16_384
MAX_FILLED_CELLS = 2_000_000
MAX_AREA = 4_000_000
"""Rows times columns, over a workbook's sheets. Its empty cells take memory too."""
MAX_PEOPLE = 1_000
MAX_SCORES = 400_000
MAX_SCORE = 10_000
MAX_NAME_LETTERS = 60
MAX_NOTES = 200
