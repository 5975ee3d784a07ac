"""The HTTP interface and the page."""

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 6120
