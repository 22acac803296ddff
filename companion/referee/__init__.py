"""From evidence to the likeliest account of the game."""
