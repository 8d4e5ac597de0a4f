"""The one loop, and the bootstrap experiment that is run on it."""
