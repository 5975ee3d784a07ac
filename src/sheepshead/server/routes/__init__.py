"""Every address: the pages, the JSON routes and the socket."""
