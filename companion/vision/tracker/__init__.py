"""The dice through time."""
