"""The calls that users make. Each sets up the one loop in its own way."""
