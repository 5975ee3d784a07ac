"""What is done once, in the process that servers are forked from."""

import sheepshead.cli.main  # noqa: F401
from sheepshead.server.process import running
from tests.support.ready_routes import create_app, ready_routes

ready_routes()
vars(running)["create_app"] = create_app
