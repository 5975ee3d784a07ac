"""Playing with no signal: the site kept in the browser, and the game on the device."""
