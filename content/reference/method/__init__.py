"""How a result is tested, repeated and kept, and what it costs to compute."""
