"""Self-play that produces the shipped network. Needs PyTorch; the package does not."""
