"""Prints the part of `tsconfig.json` that lays the page's folders over one another, as the server
does. So a new feature's scripts are checked without being listed."""

import json

from sheepshead.server.build import STATIC

print(json.dumps({"compilerOptions": {"rootDirs": [str(folder) for folder in STATIC]}}))
