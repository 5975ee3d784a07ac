"""A place to paste any link to this site, for an app that has no address bar."""
