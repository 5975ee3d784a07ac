"""The server as a process: its settings, port, log and clearing out."""
