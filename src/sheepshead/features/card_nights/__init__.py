"""Card nights: a club meets, is drawn into tables, and plays in rounds."""
