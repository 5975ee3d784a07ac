"""What each request, or the passing of time, adds to a log. Nothing here stores anything."""
