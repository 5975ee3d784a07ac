class CommandFailed(Exception):
    """Ends the command with this message on standard error, and exit status 2."""
