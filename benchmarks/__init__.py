"""Speed, size and strength, one command each. docs/benchmarks.md has the figures."""
