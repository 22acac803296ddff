"""Private: frames from a source, the dice in a frame, the throws in a run of frames. Knows no game."""
