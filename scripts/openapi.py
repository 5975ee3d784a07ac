"""Prints the OpenAPI description, from which the page's types are generated."""

import json
import tempfile
from contextlib import closing
from pathlib import Path

from sheepshead.features.installed import FEATURES
from sheepshead.server.app import create_app
from sheepshead.server.process.options import Options
from sheepshead.server.store.database import Database

with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder, "db"))) as database:
    print(json.dumps(create_app(database, Options(), FEATURES).openapi()))
