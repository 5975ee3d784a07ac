"""The Python that a browser runs: fetching it, making it small and quick, and keeping it."""
