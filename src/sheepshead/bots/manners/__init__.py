"""Table manners: what `expert` never does, and what it does only where that clearly pays."""
