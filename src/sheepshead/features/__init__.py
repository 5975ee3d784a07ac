"""One folder a feature: its model, SQL, routes, templates, scripts and styles."""
